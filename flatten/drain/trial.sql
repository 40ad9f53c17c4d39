-- name: witness
-- One at random, and if possible one that has not changed since it last succeeded.
SELECT key FROM ({candidates}) AS candidate (key)
WHERE key <> ALL ({tried:texts}) AND key NOT IN (
  SELECT key FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number}
)
ORDER BY key IN (SELECT unnest(keys) FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number}), random()
LIMIT 1

-- name: some_queued
SELECT unnest(keys) FROM (
  SELECT keys FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number} AND route = '' ORDER BY random() LIMIT 1
) AS entry
