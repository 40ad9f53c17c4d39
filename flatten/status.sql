-- name: backlog
-- One snapshot of a table's queue. A change that waits upstream is on its way here too.
SELECT (SELECT coalesce(sum(size), 0)::bigint FROM flatten_outbox WHERE "table" = ANY ({labels:texts}) AND route <> '!'),
  coalesce(sum(size) FILTER (WHERE lane IN ({rebuild_lane:number}, {cursor_lane:number})), 0)::bigint,
  coalesce(bool_or(lane = {request_lane:number}), false),
  (SELECT count(*) FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NULL),
  (SELECT count(*) FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NOT NULL)
FROM flatten_outbox WHERE "table" = {label:text} AND lane >= {rebuild_lane:number}

-- name: waits
-- For each table, in seconds: its oldest pending change, its oldest retrying row, and its most
-- overdue retry. Each is one index probe, or one for each lane.
SELECT label,
  extract(epoch FROM clock_timestamp() - (
    SELECT min(oldest) FROM generate_series(0, {last_lane:number}) AS lanes (lane), LATERAL (
      SELECT created_at AS oldest FROM flatten_outbox
      WHERE "table" = label AND lane = lanes.lane ORDER BY created_at LIMIT 1
    ) AS head
  ))::float,
  extract(epoch FROM clock_timestamp() - (
    SELECT min(first_failed_at) FROM flatten_failure WHERE "table" = label AND dead_at IS NULL
  ))::float,
  extract(epoch FROM clock_timestamp() - (
    SELECT min(due_at) FROM flatten_failure WHERE "table" = label
  ))::float,
  EXISTS (SELECT FROM flatten_failure WHERE "table" = label AND dead_at IS NOT NULL)
FROM unnest({labels:texts}) AS label
