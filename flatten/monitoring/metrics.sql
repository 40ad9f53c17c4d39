-- name: totals
-- One snapshot: a batch moves its changes from the outbox to a tally in one transaction, so each
-- is counted once. Folding adds the seconds up in another order, and without the rounding their
-- sum could fall in its last digit, which Prometheus would take for a restart.
SELECT (coalesce(sum(changes), 0) + (
    SELECT coalesce(sum(size), 0) FROM flatten_outbox WHERE "table" = {label:text} AND captured
  ))::bigint,
  coalesce(sum(successes), 0)::bigint,
  coalesce(sum(failures), 0)::bigint,
  coalesce(sum(retries), 0)::bigint,
  coalesce(sum(dead_letters), 0)::bigint,
  round(coalesce(sum(seconds), 0)::numeric, 3)::float,
  ARRAY(
    SELECT sum(coalesce(sum(batches), 0)) OVER (ORDER BY buckets.number)::bigint
    FROM generate_series(0, {last_bucket:number}) AS buckets (number)
    LEFT JOIN flatten_tally ON "table" = {label:text} AND bucket = buckets.number
    GROUP BY buckets.number ORDER BY buckets.number
  )
FROM flatten_tally WHERE "table" = {label:text}
