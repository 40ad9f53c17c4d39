-- name: backlog
-- One snapshot of a table's queue.
SELECT coalesce(sum(size), 0)::bigint,
  coalesce(sum(size) FILTER (WHERE lane IN ({rebuild_lane:number}, {cursor_lane:number})), 0)::bigint,
  coalesce(bool_or(lane = {request_lane:number}), false),
  (SELECT count(*) FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NULL),
  (SELECT count(*) FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NOT NULL)
FROM flatten_outbox WHERE "table" = {label:text}

-- name: lag
-- The age of the oldest pending change: one index probe for each lane.
SELECT coalesce(greatest(extract(epoch FROM clock_timestamp() - min(oldest)), 0), 0)::float
FROM generate_series(0, {last_lane:number}) AS lanes (lane), LATERAL (
  SELECT created_at AS oldest FROM flatten_outbox
  WHERE "table" = {label:text} AND lane = lanes.lane ORDER BY created_at LIMIT 1
) AS head
