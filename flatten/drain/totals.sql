-- name: add_to_totals
-- New minus old, in the statement that writes the inputs, and so exactly once. The groups are
-- locked last and in one order, so that workers overlap and do not deadlock.
WITH {inputs_written}, added_up AS (
  INSERT INTO {totals} AS flatten_t SELECT * FROM ({changes}) AS changes ORDER BY gid
  ON CONFLICT (gid) DO UPDATE SET {merged}
  RETURNING gid::text, n = 0 AS is_empty
)
SELECT (SELECT count(*) FROM written), array_agg(gid) FILTER (WHERE is_empty),
  array_agg(gid) FILTER (WHERE {every_group} AND NOT is_empty)
FROM added_up HAVING {noted}

-- name: note_inputs
-- As rows of the inputs, whose type gives each value its own type and collation back.
set_config({setting:text}, (
  SELECT coalesce(array_agg(ROW({row}))::text, '{}') FROM flatten_signed WHERE sign = {sign:number}
), true) IS NOT NULL

-- name: noted_inputs
SELECT {sign:number} AS sign, * FROM unnest((SELECT current_setting({setting:text})::{inputs}[]))

-- name: revise_totals
WITH flatten_signed AS ({signed})
UPDATE {totals} AS flatten_t SET {revised}
FROM {moved}
WHERE flatten_t.gid = flatten_m.gid AND ({is_in_doubt})
