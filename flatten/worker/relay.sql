-- name: edit_rate
-- Changes a second that workers have lately drained for the busiest table.
SELECT coalesce(max(changes), 0)::float / {seconds:number} FROM (
  SELECT sum(changes) AS changes FROM flatten_tally
  WHERE span = 0 AND at > statement_timestamp() - {seconds:number} * interval '1 second' GROUP BY "table"
) AS by_table
