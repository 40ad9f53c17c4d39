-- name: lock_keys
-- A second insert of one value waits for the first one's transaction. One order for all rules out
-- deadlocks.
WITH locked AS (
  INSERT INTO flatten_keylock (id) SELECT DISTINCT {hashed} FROM ({keys}) AS wanted ORDER BY 1
  RETURNING ctid
)
SELECT array_agg(ctid)::text FROM locked

-- name: unlock_keys
-- Takes effect at commit. A rollback or a lost connection frees the keys as well.
DELETE FROM flatten_keylock WHERE ctid = ANY ({rows:text}::tid[])
