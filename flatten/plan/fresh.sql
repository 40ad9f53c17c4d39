-- name: pending_keys
SELECT {parsed} FROM {function}({digest}, {among:texts}) AS key

-- name: digest_today
coalesce((SELECT {digest:text} FROM flatten_table WHERE label = {label:text} AND day = {today}), '')

-- name: unless_triggers_altered
-- Disabling a trigger, or enabling it again, makes a new version of its row in the catalog.
(SELECT CASE WHEN EXISTS (
  SELECT FROM flatten_table, jsonb_each(stamps) AS stamp
  WHERE label = {label:text} AND starts_with(stamp.key, {prefix:text}) AND stamp.value ->> 0 IS DISTINCT FROM (
    SELECT xmin::text FROM pg_trigger WHERE oid = substring(stamp.key FROM ' ([0-9]+)$')::oid AND tgenabled IN ('O', 'A')
  )
) THEN '' ELSE {digest} END)

-- name: key_texts
SELECT ({text}) COLLATE "C" FROM ({found}) AS found WHERE found.k0 IS NOT NULL

-- name: keys_of_texts
SELECT {parsed} FROM unnest(ARRAY({texts})) AS key

-- name: distinct_keys
flatten_keys AS MATERIALIZED (SELECT DISTINCT * FROM ({keys}) AS pending)

-- name: rows_of_keys
SELECT * FROM ({rows}) AS computed WHERE {is_wanted}

-- name: unless_crowded
-- Computing a few rows is cheaper than looking for them in a long queue. One that is known to fail
-- is served as stored, though, unless it is really pending.
WITH queue AS MATERIALIZED (
  SELECT coalesce(sum(size), 0) > {crowd:number}
    AND NOT EXISTS (SELECT FROM flatten_failure WHERE "table" = {label:text} AND key = ANY ({among:texts})) AS is_long
  FROM (SELECT size FROM flatten_outbox WHERE "table" = {label:text} AND step = 0 ORDER BY lane LIMIT {crowd:number} + 1) AS head
)
SELECT {parsed} FROM unnest({among:texts}) AS key WHERE (SELECT is_long FROM queue)
UNION ALL SELECT * FROM ({pending}) AS pending WHERE NOT (SELECT is_long FROM queue)

-- name: fresh_rows
-- Stored rows where nothing is pending, computed rows for the rest. The stored branch has no
-- WHERE of its own, so that the planner treats it as the table itself and keeps its indexes.
SELECT {named} FROM (
  SELECT {columns}, true FROM {flat}
  UNION ALL
  SELECT *, false FROM ({rows}) AS computed
) AS either ({names}, is_stored)
WHERE (NOT is_stored OR ({key}) NOT IN ({pending})) AND flatten_may_read({tables:texts})

-- name: is_built
SELECT EXISTS (SELECT FROM flatten_table WHERE label = {label:text} AND digest = {digest})
  AND NOT EXISTS (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step = 0 AND route = '*')

-- name: inputs_of_keys
SELECT input.* FROM flatten_keys AS wanted,
  LATERAL (SELECT * FROM {rows} AS every_row WHERE {same} OFFSET 0) AS input

-- name: pending_groups
-- The groups that wait for this step, or for one before it.
SELECT unnest(keys)::uuid AS gid FROM flatten_outbox WHERE "table" = {label:text} AND step BETWEEN 1 AND {step:number} AND route <> '*'
UNION ALL
SELECT gid FROM (SELECT gid FROM {totals} UNION ALL SELECT {flat_key} FROM {flat}) AS every_group
WHERE EXISTS (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step <= {step:number} AND route = '*')

-- name: pending_totals
-- The stored totals, plus the pending source rows' inputs as they will be, less those as they are.
flatten_come AS MATERIALIZED ({come}),
flatten_signed AS (SELECT 1 AS sign, * FROM flatten_come UNION ALL SELECT -1, * FROM ({gone}) AS gone),
flatten_changes AS MATERIALIZED ({changes}),
flatten_dirty AS MATERIALIZED (SELECT gid FROM flatten_changes UNION ({groups})),
flatten_totals AS MATERIALIZED (
  SELECT dirty.gid, {merged} FROM flatten_dirty AS dirty
  LEFT JOIN {totals} AS a ON a.gid = dirty.gid LEFT JOIN flatten_changes AS b ON b.gid = dirty.gid
  {moved}
)

-- name: inputs_to_be
(SELECT * FROM {inputs} AS stored WHERE NOT EXISTS (SELECT FROM flatten_keys AS wanted WHERE {same})
  UNION ALL SELECT * FROM flatten_come)

-- name: is_dirty
EXISTS (SELECT FROM flatten_dirty WHERE gid = stored.{flat_key})

-- name: signed_rows
SELECT -1 AS flatten_sign, {columns} FROM {flat} AS stored WHERE {is_stale}
UNION ALL SELECT 1, * FROM ({rows}) AS computed

-- name: applied
SELECT {columns} FROM {flat} AS stored WHERE NOT {is_stale}
UNION ALL SELECT * FROM ({rows}) AS computed

-- name: fresh_groups
SELECT * FROM ({rows}) AS either WHERE flatten_may_read({tables:texts})

-- name: pending_partitions
-- The stored inputs of each partition that anything pending touches, and the keys of their rows.
-- A row that is known to fail is served as stored, unless it is pending itself.
flatten_come AS MATERIALIZED ({come}),
flatten_queued AS MATERIALIZED (
  SELECT {parsed} FROM flatten_outbox, unnest(keys) AS key WHERE "table" = {label:text} AND step = 2 AND state <> 2
), flatten_rebuild AS MATERIALIZED (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND route = '*' LIMIT 1),
flatten_stored AS MATERIALIZED (
  SELECT input.* FROM (
    SELECT gid FROM flatten_come UNION SELECT gid FROM ({gone}) AS gone UNION SELECT gid FROM {changes}
    UNION SELECT input.gid FROM flatten_queued AS queued, LATERAL (SELECT gid FROM {inputs} AS input WHERE {same} OFFSET 0) AS input
    UNION SELECT gid FROM {inputs} WHERE EXISTS (SELECT FROM flatten_rebuild)
  ) AS dirty, LATERAL (SELECT * FROM {inputs} WHERE gid = dirty.gid OFFSET 0) AS input
), flatten_failed AS MATERIALIZED (
  SELECT * FROM {failed} AS failed WHERE ({source_key}) NOT IN (SELECT * FROM flatten_keys)
), flatten_stale AS MATERIALIZED (
  SELECT {key} FROM flatten_stored UNION ALL SELECT {key} FROM {changes} WHERE k0 IS NOT NULL UNION ALL SELECT * FROM flatten_queued
  UNION ALL SELECT {flat_key} FROM {flat} WHERE EXISTS (SELECT FROM flatten_rebuild)
  EXCEPT SELECT * FROM flatten_failed
)

-- name: partitions_to_be
(SELECT * FROM flatten_stored AS stored WHERE NOT EXISTS (SELECT FROM flatten_keys AS wanted WHERE {same})
  UNION ALL SELECT * FROM flatten_come)

-- name: is_in_pending_partition
EXISTS (SELECT FROM flatten_stale AS stale WHERE {same})

-- name: unless_failed
SELECT * FROM ({rows}) AS computed WHERE ({key}) NOT IN (SELECT * FROM flatten_failed)
