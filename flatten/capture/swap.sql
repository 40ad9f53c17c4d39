-- name: exclude_vacuum
-- Autovacuum gives way only to a lock that has waited a second. Writers do not wait for this one.
LOCK TABLE {tables} IN SHARE UPDATE EXCLUSIVE MODE

-- name: exclude_writers
-- When this returns, every transaction that ran the old triggers has ended.
LOCK TABLE {tables} IN SHARE ROW EXCLUSIVE MODE

-- name: respell_keys
-- Of several failures of one key, the one that is spelt right stays, or else the oldest.
WITH spelt AS (
  SELECT id, key, {text} COLLATE "default" AS right_key
  FROM flatten_failure, LATERAL (SELECT {parsed}) AS k WHERE "table" = {label:text} AND step = 0
), kept AS (
  SELECT DISTINCT ON (right_key) * FROM spelt ORDER BY right_key, key <> right_key, id
), removed AS (
  DELETE FROM flatten_failure WHERE id IN (SELECT id FROM spelt EXCEPT SELECT id FROM kept)
), entries AS (
  UPDATE flatten_outbox
  SET keys = ARRAY(SELECT {text} COLLATE "default" FROM unnest(keys) AS key, LATERAL (SELECT {parsed}) AS k)
  WHERE "table" = {label:text} AND step = 0 AND route = ''
)
UPDATE flatten_failure AS failure SET key = right_key FROM kept
WHERE failure.id = kept.id AND kept.key <> right_key
