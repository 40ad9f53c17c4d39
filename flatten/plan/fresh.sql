-- name: pending_keys
SELECT {parsed} FROM {function}({digest}, {among:texts}) AS key

-- name: digest_today
coalesce((SELECT {digest:text} FROM flatten_table WHERE label = {label:text} AND day = {today}), '')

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
  SELECT *, false FROM ({rows}) AS computed WHERE {is_pending}
) AS either ({names}, is_stored)
WHERE (NOT is_stored OR ({key}) NOT IN ({pending})) AND flatten_may_read({tables:texts})

-- name: is_built
SELECT EXISTS (SELECT FROM flatten_table WHERE label = {label:text} AND digest = {digest})
  AND NOT EXISTS (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step = 0 AND lane = ANY ({lanes:texts}::int[]))

-- name: fresh_from_sources
SELECT {named} FROM ({rows}) AS either WHERE flatten_may_read({tables:texts})

-- name: pending_inputs
-- The inputs of the pending source rows, as they are stored and as they will be.
flatten_keys AS MATERIALIZED (SELECT DISTINCT * FROM ({pending}) AS pending),
flatten_come AS MATERIALIZED (
  SELECT input.* FROM flatten_keys AS wanted,
    LATERAL (SELECT * FROM ({rows}) AS every_row WHERE {same} OFFSET 0) AS input
), flatten_signed AS (
  SELECT 1 AS sign, * FROM flatten_come
  UNION ALL
  SELECT -1, input.* FROM flatten_keys AS wanted,
    LATERAL (SELECT * FROM {inputs} AS every_row WHERE {same} OFFSET 0) AS input
)

-- name: pending_groups
-- The groups that wait for this step, or for one before it.
SELECT unnest(keys)::uuid AS gid FROM flatten_outbox WHERE "table" = {label:text} AND step BETWEEN 1 AND {step:number} AND route <> '*'
UNION ALL
SELECT gid FROM (SELECT gid FROM {totals} UNION ALL SELECT {flat_key} FROM {flat}) AS every_group
WHERE EXISTS (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step <= {step:number} AND route = '*')

-- name: pending_totals
flatten_changes AS MATERIALIZED ({changes}),
flatten_dirty AS MATERIALIZED (SELECT gid FROM flatten_changes UNION ({groups})),
flatten_totals AS MATERIALIZED (
  SELECT dirty.gid, {merged} FROM flatten_dirty AS dirty
  LEFT JOIN {totals} AS a ON a.gid = dirty.gid LEFT JOIN flatten_changes AS b ON b.gid = dirty.gid
)

-- name: inputs_to_be
(SELECT * FROM {inputs} AS stored WHERE NOT EXISTS (SELECT FROM flatten_keys AS wanted WHERE {same})
  UNION ALL SELECT * FROM flatten_come)

-- name: fresh_groups
-- Stored rows for the groups that nothing pending touches, and for the rest their totals with the
-- pending changes added.
WITH {inputs}, {totals}
SELECT * FROM (
  SELECT {columns} FROM {flat} AS stored WHERE NOT EXISTS (SELECT FROM flatten_dirty WHERE gid = stored.{flat_key})
  UNION ALL
  {rows}
) AS either WHERE flatten_may_read({tables:texts})
