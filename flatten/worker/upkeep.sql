-- name: note_worker
UPDATE flatten_table SET worker_seen_at = statement_timestamp() WHERE label = ANY (ARRAY(
  SELECT label FROM flatten_table
  WHERE (label, definition) IN (SELECT * FROM unnest({labels:texts}, {definitions:texts}))
    AND (worker_seen_at IS NULL OR worker_seen_at < statement_timestamp() - interval '5 seconds')
  FOR UPDATE SKIP LOCKED
))

-- name: fold_tallies
-- Merge old tallies into coarser ones. Every sum over a table stays what it was.
WITH old AS (
  DELETE FROM flatten_tally WHERE span < {span:number} AND at < date_trunc({unit:text}, now() - {age:text}::interval)
  RETURNING *
)
INSERT INTO flatten_tally ("table", at, span, bucket, batches, changes, successes, written,
  failures, retries, dead_letters, seconds, lag)
SELECT "table", date_trunc({unit:text}, at), {span:number}, bucket, sum(batches), sum(changes), sum(successes), sum(written),
  sum(failures), sum(retries), sum(dead_letters), sum(seconds), max(lag)
FROM old GROUP BY 1, 2, bucket

-- name: key_lock_bytes
-- Of those that this role may free.
SELECT pg_total_relation_size('flatten_keylock') * has_table_privilege('flatten_keylock', 'TRUNCATE')::int

-- name: trim_key_locks
-- Between batches the table holds only dead rows, which vacuum may not be allowed to remove yet.
TRUNCATE flatten_keylock
