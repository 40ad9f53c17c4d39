-- name: leases
-- One worker at a time takes a lease on an errand. Keys that have waited for a lease to end queue
-- again. Returns the leased keys, whether any lease has expired, the lanes that hold entries, and
-- whether the table's calls are held back.
SELECT pg_advisory_xact_lock({lock:number});
UPDATE flatten_outbox SET lane = {bulk:number}
WHERE "table" = {label:text} AND step = {step:number} AND lane = {waiting:number} AND NOT keys && ARRAY(
  SELECT unnest(keys) FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number} AND lane = {leased:number}
);
WITH leased AS (
  SELECT keys, leased_until < clock_timestamp() AS has_expired FROM flatten_outbox
  WHERE "table" = {label:text} AND step = {step:number} AND lane = {leased:number}
)
SELECT ARRAY(SELECT unnest(keys) FROM leased WHERE NOT has_expired), EXISTS (SELECT FROM leased WHERE has_expired),
  ARRAY(
    SELECT number FROM generate_series(0, 2) AS number, LATERAL (
      SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number} AND lane = number LIMIT 1
    ) AS head
  ),
  EXISTS (SELECT FROM flatten_table WHERE label = {label:text} AND next_probe_at IS NOT NULL)

-- name: add_lease
INSERT INTO flatten_outbox ("table", step, lane, route, keys, size, strikes, created_at, leased_until)
VALUES ({label:text}, {step:number}, {lane:number}, {route:text}, {keys:texts}, cardinality({keys:texts}),
  {strikes:number}, {created_at:text}, clock_timestamp() + {seconds:number} * interval '1 second')
RETURNING id::text

-- name: renew_leases
UPDATE flatten_outbox SET leased_until = clock_timestamp() + {seconds:number} * interval '1 second'
WHERE id = ANY ({ids:texts}::uuid[])

-- name: end_lease
DELETE FROM flatten_outbox WHERE id = {id:text} RETURNING true
