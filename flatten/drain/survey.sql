-- name: survey
-- The lanes that hold work, for each table that is not paused. Lane -1 stands for due retries,
-- and lane -2 for a day that has ended.
-- The index is read in one leap for each lane.
WITH RECURSIVE lanes AS (
  (SELECT "table", step, lane, created_at FROM flatten_outbox ORDER BY 1, 2, 3, 4 LIMIT 1)
  UNION ALL
  SELECT next.* FROM lanes, LATERAL (
    SELECT "table", step, lane, created_at FROM flatten_outbox
    WHERE ("table", step, lane) > (lanes."table", lanes.step, lanes.lane) ORDER BY 1, 2, 3, 4 LIMIT 1
  ) AS next
)
SELECT label, definition, step, lane, created_at FROM lanes JOIN flatten_table ON label = "table" WHERE NOT paused
UNION ALL
SELECT label, definition, 0, -1, now() FROM flatten_table AS t WHERE NOT paused AND (
  SELECT due_at <= clock_timestamp() FROM flatten_failure
  WHERE "table" = t.label AND due_at IS NOT NULL ORDER BY due_at LIMIT 1
)
UNION ALL
SELECT label, definition, 0, -2, now() FROM flatten_table WHERE NOT paused AND day < {today:text}::date
ORDER BY 3, 4

-- name: change_rates
-- Changes a second that workers have lately drained, for each table.
SELECT "table", sum(changes)::float / {seconds:number} FROM flatten_tally
WHERE span = 0 AND at > statement_timestamp() - {seconds:number} * interval '1 second' GROUP BY 1
