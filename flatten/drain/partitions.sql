-- name: note_changes
WITH {inputs_written}, noted AS (
  INSERT INTO {changes} SELECT {columns} FROM flatten_signed WHERE {is_edit} OR sign < 0 RETURNING gid
)
SELECT (SELECT count(*) FROM written), (SELECT array_agg(gid::text) FROM (SELECT DISTINCT gid FROM noted) AS changed), NULL

-- name: ask_for_whole
INSERT INTO {changes} (gid) SELECT wanted FROM unnest({gids:texts}::uuid[]) AS wanted WHERE NOT {unless}

-- name: is_noted
EXISTS (SELECT FROM {changes} WHERE gid = wanted OFFSET 0)

-- name: refresh_windows
-- `first` has each partition's first changed place. Its key is in `in_part` or in `in_whole`, which
-- says where to start. The keys of the rows that have changed in any way go on to the next step,
-- unless that is about to go through all rows.
WITH taken AS (
  DELETE FROM {changes} WHERE gid = ANY ({gids:texts}::uuid[]) RETURNING *
), first AS MATERIALIZED (
  SELECT DISTINCT ON (gid) *, CASE WHEN k0 IS NOT NULL THEN gid END AS in_part, CASE WHEN k0 IS NULL THEN gid END AS in_whole
  FROM taken ORDER BY gid, k0 IS NOT NULL{order}
), {compared}, removed AS (
  DELETE FROM {windows} WHERE ctid = ANY (ARRAY(
    SELECT found.* FROM gone, LATERAL (SELECT ctid FROM {windows} AS kept WHERE {is_gone} AND kept.gid = gone.gid OFFSET 0) AS found
  ))
), added AS (
  INSERT INTO {windows} SELECT {key}, gid, {values} FROM different WHERE NOT is_stored ORDER BY {key}
), changed AS (
  INSERT INTO {windows} SELECT {key}, gid, {values} FROM different WHERE is_stored
  ON CONFLICT ({key}, gid) DO UPDATE SET ({values}) = ROW({new_values})
), passed_on AS (
  INSERT INTO flatten_outbox ("table", step, state, lane, kind, route, keys, size)
  SELECT {place}, '', array_agg(key), count(*) FROM (
    SELECT {text} AS key, (row_number() OVER () - 1) / {size:number} AS entry FROM (
      SELECT {key} FROM different UNION ALL SELECT {key} FROM gone UNION ALL SELECT {key} FROM taken WHERE k0 IS NOT NULL
    ) AS found WHERE NOT EXISTS (SELECT FROM flatten_outbox WHERE {edits} AND route = '*')
  ) AS numbered GROUP BY entry
)
SELECT count(*), NULL, NULL FROM different

-- name: wrong_partitions
WITH taken AS (SELECT * FROM {changes} WHERE false), first AS MATERIALIZED (
  SELECT (populated).*, NULL::uuid AS in_part, (populated).gid AS in_whole
  FROM ({wanted}) AS wanted, jsonb_populate_record(NULL::{changes}, jsonb_build_object('gid', wanted.k0)) AS populated
), {compared}
SELECT gid AS wanted_k0 FROM different UNION SELECT gid FROM gone

-- name: compared_windows
computed AS MATERIALIZED (
{computed}
), different AS MATERIALIZED (
  SELECT computed.*, kept.gid IS NOT NULL AS is_stored FROM computed
  LEFT JOIN LATERAL (SELECT * FROM {windows} AS kept WHERE {same} AND kept.gid = computed.gid OFFSET 0) AS kept ON true
  WHERE kept.gid IS NULL OR {differs}
), gone AS MATERIALIZED ({gone})

-- name: without_input
SELECT {key}, gid FROM taken
WHERE k0 IS NOT NULL AND NOT EXISTS (SELECT FROM {inputs} AS input WHERE {same} AND input.gid = taken.gid OFFSET 0)

-- name: out_of_top
SELECT {key}, gid FROM {windows} WHERE gid = ANY (ARRAY(SELECT gid FROM first)) EXCEPT SELECT {key}, gid FROM computed

-- name: from_the_start
SELECT found.* FROM first, LATERAL (
  SELECT {key}, gid{windows} FROM ({rows}) AS flatten_i
) AS found WHERE {is_kept}

-- name: earlier_place
SELECT * FROM (SELECT {columns} FROM ({before}) AS earlier UNION ALL SELECT {own}) AS either ORDER BY {order} LIMIT 1

-- name: from_a_place
-- Running values go on from the row before the start. The first rows after that are read only for
-- the windows that look back.
SELECT {local_key}, local.gid, {carried}
FROM first CROSS JOIN LATERAL ({start}) AS start
LEFT JOIN LATERAL (
  SELECT true AS is_there, kept.* FROM ({previous}) AS previous,
    LATERAL (SELECT * FROM {stored} AS kept WHERE {is_previous} AND kept.gid = previous.gid OFFSET 0) AS kept
) AS seed ON true
CROSS JOIN LATERAL (
  SELECT {key}, gid{windows}, row_number() OVER (PARTITION BY gid ORDER BY {order}) AS number FROM ({rows}) AS flatten_i
) AS local
WHERE seed.is_there IS NULL OR local.number > {back:number}
