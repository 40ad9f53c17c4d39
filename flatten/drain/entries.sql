-- name: claim
-- Only the chosen entries are deleted, so one that commits late is still there.
WITH chosen AS MATERIALIZED ({chosen})
DELETE FROM flatten_outbox WHERE id = ANY (ARRAY(SELECT id FROM chosen))
RETURNING id::text, route, keys, after, size, captured, created_at::text,
  extract(epoch FROM clock_timestamp() - created_at)::float, strikes,
  id = ANY (ARRAY(SELECT id FROM chosen WHERE was_claimed))

-- name: next_entries
-- Entries until they hold enough keys. Rows are locked as the LIMIT pulls them, so no more are
-- locked than taken. A claim that was rolled back leaves its transaction's id in xmax, which is
-- read here before our own lock replaces it.
SELECT id, was_claimed FROM (
  SELECT id, size, xmax <> 0 AS was_claimed FROM flatten_outbox
  WHERE "table" = {label:text} AND step = {step:number} AND lane = {lane:number}
  ORDER BY {order} FOR UPDATE SKIP LOCKED
) AS entry, LATERAL (SELECT generate_series(1, greatest(size, 1))) AS one_per_key
LIMIT {limit:number}

-- name: next_ranges
-- The same, counting a hundred keys at a time.
SELECT id, was_claimed FROM (
  SELECT id, size, xmax <> 0 AS was_claimed FROM flatten_outbox
  WHERE "table" = {label:text} AND step = {step:number} AND lane = {lane:number}
  ORDER BY created_at FOR UPDATE SKIP LOCKED
) AS entry, LATERAL (SELECT generate_series(0, (size - 1) / 100)) AS one_per_hundred
LIMIT 1 + {limit:number} / 100

-- name: covered_entries
-- Entries soon to come that hold nothing but these keys, as those of an import's other tables do.
SELECT id, xmax <> 0 AS was_claimed FROM flatten_outbox
WHERE id = ANY (ARRAY(
  SELECT id FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number} AND lane = {lane:number}
  ORDER BY created_at LIMIT 30
)) AND route = '' AND NOT EXISTS (
  SELECT FROM (SELECT unnest(keys) AS key) AS own WHERE key NOT IN (SELECT unnest({keys:texts}))
)
FOR UPDATE SKIP LOCKED

-- name: numbered_page
SELECT {text} AS key, row_number() OVER (ORDER BY {names}) AS number FROM ({page}) AS found

-- name: enqueue_page
-- Turn a page of flat keys into entries of one batch each, to be claimed in the keys' order.
-- The keys never leave the database.
WITH page AS MATERIALIZED ({page}), entries AS (
  INSERT INTO flatten_outbox ("table", step, lane, route, keys, size, created_at)
  SELECT {label:text}, {step:number}, {lane:number}, '', array_agg(key), count(*),
    {created_at:text}::timestamptz + (number - 1) / {entry_size:number} * interval '1 microsecond'
  FROM page GROUP BY (number - 1) / {entry_size:number}
)
SELECT number, key FROM page ORDER BY number DESC LIMIT 1

-- name: expired_entries
SELECT id, false AS was_claimed FROM flatten_outbox
WHERE "table" = {label:text} AND step = {step:number} AND lane = {lane:number} AND leased_until < clock_timestamp()
FOR UPDATE SKIP LOCKED
