-- name: recent_minutes
-- What batches did in each of the last minutes, by how many minutes ago that was.
SELECT (extract(epoch FROM {start:text}::timestamptz - date_trunc('minute', at)) / 60)::int,
  sum(successes)::bigint, sum(failures)::bigint, max(lag)
FROM flatten_tally
WHERE "table" = {label:text} AND span <= {minute_span:number} AND at >= {start:text}::timestamptz - {earlier:number} * interval '1 minute'
GROUP BY 1
