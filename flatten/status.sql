-- name: backlog
-- One snapshot of a table's queue. A change that waits upstream is on its way here too.
SELECT (SELECT coalesce(sum(size), 0)::bigint FROM flatten_outbox WHERE "table" = ANY ({labels:texts}) AND state <> {retrying:number})
    + (SELECT count(*) FROM flatten_table WHERE label = ANY ({labels:texts}) AND day < {today:text}::date),
  coalesce(sum(size) FILTER (WHERE step = 0 AND kind = ANY ({running:texts}::smallint[])), 0)::bigint,
  -- With no source rows under way, a rebuild has either not started, or only the groups are left.
  min(CASE WHEN step = 0 THEN 0 ELSE 0.999 END)::float,
  (SELECT count(*) FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NULL),
  (SELECT count(*) FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NOT NULL),
  (SELECT coalesce(sum(size), 0)::bigint FROM flatten_outbox WHERE "table" = {label:text} AND step = 4 AND state <> {retrying:number})
FROM flatten_outbox WHERE "table" = {label:text} AND route = '*'

-- name: waits
-- For each table, in seconds: its oldest pending change, its oldest retrying row, and its most
-- overdue retry. Each is one index probe, or one for each queue.
SELECT label,
  extract(epoch FROM clock_timestamp() - (SELECT min(created_at) FROM ({heads}) AS head))::float,
  extract(epoch FROM clock_timestamp() - (
    SELECT min(first_failed_at) FROM flatten_failure WHERE "table" = label AND dead_at IS NULL
  ))::float,
  extract(epoch FROM clock_timestamp() - (
    SELECT min(due_at) FROM flatten_failure WHERE "table" = label
  ))::float,
  EXISTS (SELECT FROM flatten_failure WHERE "table" = label AND dead_at IS NOT NULL),
  (SELECT day FROM flatten_table AS t WHERE t.label = wanted.label),
  ({replay_lag})
FROM unnest({labels:texts}) AS wanted (label)

-- name: dead_keys
SELECT {key} FROM (
  SELECT key FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number} AND {failed} OFFSET 0
) AS dead

-- name: in_dead_groups
{keys} UNION ALL SELECT {key} FROM {inputs} WHERE gid = ANY (ARRAY(
  SELECT key::uuid FROM flatten_failure WHERE "table" = {label:text} AND step = ANY ({steps:texts}::smallint[]) AND {failed}
))
