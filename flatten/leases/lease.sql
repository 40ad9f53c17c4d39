-- name: lock_leases
-- One at a time counts a worker's leases, and one at a time takes a lease on a step.
SELECT pg_advisory_xact_lock({worker:number});
SELECT pg_advisory_xact_lock({own:number})

-- name: all_leases
"table" = ANY (ARRAY(SELECT label FROM flatten_table)) AND step IN (3, 4) AND state = 3

-- name: leases
-- Whether the step has leases; their keys; whether it backs off, or is being tried after that; and
-- how many leases the worker holds in all.
WITH own AS (SELECT * FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number} AND state IN (3, 4))
SELECT EXISTS (SELECT FROM own WHERE state = 3), ARRAY(SELECT unnest(keys) FROM own WHERE state = 3),
  EXISTS (SELECT FROM own WHERE state = 3 AND outages > 0)
    OR coalesce((SELECT min(leased_until) > clock_timestamp() FROM own WHERE state = 4), false),
  (SELECT count(*) FROM flatten_outbox WHERE {all_leases} AND starts_with(holder, {worker:text}) AND leased_until > clock_timestamp())

-- name: expired
SELECT id, false AS was_lost FROM flatten_outbox WHERE {within} AND leased_until <= clock_timestamp() FOR UPDATE SKIP LOCKED

-- name: add_lease
INSERT INTO flatten_outbox ("table", step, state, lane, kind, route, keys, size, strikes, outages, error, holder, created_at, leased_until)
VALUES ({place}, '', {keys:texts}, cardinality({keys:texts}), {strikes:number}, {outages:number}, {error:text}, {holder:text},
  {since:text}, clock_timestamp() + {seconds:number} * interval '1 second')
RETURNING id::text

-- name: renew_lease
UPDATE flatten_outbox SET leased_until = clock_timestamp() + {seconds:number} * interval '1 second' WHERE id = {id:text}

-- name: end_lease
DELETE FROM flatten_outbox WHERE id = {id:text} RETURNING true

-- name: expire_leases
UPDATE flatten_outbox SET leased_until = clock_timestamp(), error = {cause:text} WHERE {all_leases} AND holder = {holder:text}
