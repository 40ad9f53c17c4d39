-- name: survey
-- The lanes that hold work, for each table that is not paused. Lane -1 stands for due retries.
SELECT t.label, t.definition, lanes.lane
FROM flatten_table AS t CROSS JOIN generate_series(-1, {last_lane:number}) AS lanes (lane)
WHERE NOT t.paused AND CASE WHEN lanes.lane = -1 THEN (
  SELECT due_at <= clock_timestamp() FROM flatten_failure
  WHERE "table" = t.label AND due_at IS NOT NULL ORDER BY due_at LIMIT 1
) ELSE (
  SELECT true FROM flatten_outbox
  WHERE "table" = t.label AND lane = lanes.lane ORDER BY created_at LIMIT 1
) END
