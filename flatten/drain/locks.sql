-- name: lock_keys
-- A range's entry is visible until its batch has committed. A second insert of one value into
-- flatten_keylock waits for the first one's transaction. One order for all rules out deadlocks.
SELECT pg_advisory_xact_lock_shared({listing:number});
SELECT pg_advisory_xact_lock_shared(uuid_hash_extended(id, 0)) FROM (
  SELECT id FROM flatten_outbox AS range
  WHERE "table" = {label:text} AND step = {step:number} AND lane = {lane:number} AND route = '*'
    AND EXISTS (SELECT FROM ({keys}) AS wanted WHERE {in_range})
  ORDER BY id OFFSET 0
) AS overlapping;
WITH locked AS (
  INSERT INTO flatten_keylock (id) SELECT DISTINCT {hashed} FROM ({keys}) AS wanted ORDER BY 1
  RETURNING ctid
)
SELECT array_agg(ctid)::text FROM locked

-- name: unlock_keys
-- Takes effect at commit. A rollback or a lost connection frees the keys as well.
DELETE FROM flatten_keylock WHERE ctid = ANY ({rows:text}::tid[])

-- name: lock_ranges
SELECT pg_advisory_xact_lock(uuid_hash_extended(id, 0)) FROM unnest({ids:texts}::uuid[]) AS id

-- name: lock_listing
SELECT pg_advisory_xact_lock({listing:number})
