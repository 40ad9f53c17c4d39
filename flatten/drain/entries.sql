-- name: claim
-- Only the chosen entries are deleted, so one that commits late is still there.
WITH chosen AS MATERIALIZED ({chosen})
DELETE FROM flatten_outbox WHERE id = ANY (ARRAY(SELECT id FROM chosen))
RETURNING id::text, route, keys, after, size, size * captured::int, created_at::text,
  extract(epoch FROM clock_timestamp() - created_at)::float, strikes, outages, error,
  id = ANY (ARRAY(SELECT id FROM chosen WHERE was_lost) || {lost:texts}::uuid[])

-- name: next_entries
-- Entries until they hold enough keys. Rows are locked as the LIMIT pulls them, so no more are
-- locked than taken. A claim that was rolled back leaves its transaction's id in xmax, which is
-- read here before our own lock replaces it.
SELECT id, was_lost FROM (
  SELECT id, size, xmax <> 0 AS was_lost FROM flatten_outbox WHERE {within} ORDER BY {order} FOR UPDATE SKIP LOCKED
) AS entry, LATERAL (SELECT generate_series(1, greatest(size, 1))) AS one_per_key
LIMIT {limit:number}

-- name: covered_entries
-- Entries soon to come that hold nothing but these keys, as those of an import's other tables do.
SELECT id, xmax <> 0 AS was_lost FROM flatten_outbox
WHERE id = ANY (ARRAY(SELECT id FROM flatten_outbox WHERE {within} ORDER BY created_at LIMIT 30))
  AND route = '' AND NOT EXISTS (
    SELECT FROM (SELECT unnest(keys) AS key) AS own WHERE key NOT IN (SELECT unnest({keys:texts}))
  )
FOR UPDATE SKIP LOCKED

-- name: without_keys
{within} AND NOT keys && {keys:texts}
