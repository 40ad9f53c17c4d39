-- name: clear_failures
DELETE FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number} AND key = ANY ({keys:texts})

-- name: known_failures
SELECT key, disruptive FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number} AND key = ANY ({keys:texts})

-- name: trust_again
UPDATE flatten_failure SET disruptive = false
WHERE "table" = {label:text} AND step = {step:number} AND key = ANY ({keys:texts}) AND disruptive

-- name: take_due_failures
WITH taken AS (
  UPDATE flatten_failure AS failure SET due_at = NULL FROM (
    SELECT id, due_at FROM flatten_failure
    WHERE "table" = {label:text} AND due_at <= statement_timestamp()
    ORDER BY due_at LIMIT {limit:number} FOR UPDATE SKIP LOCKED
  ) AS due WHERE failure.id = due.id
  RETURNING step, key, disruptive, due.due_at
)
SELECT step, array_agg(key), disruptive, min(due_at)::text FROM taken GROUP BY step, disruptive

-- name: group_names
SELECT gid::text, left({name}, 1000) FROM {totals} AS flatten_t WHERE gid = ANY (ARRAY(
  SELECT key::uuid FROM unnest({keys:texts}) AS key WHERE key ~ '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$'
))

-- name: partition_names
SELECT key, 'the partition of the row ' || left(member, 1000) FROM unnest({keys:texts}) AS key,
  LATERAL (SELECT {text} AS member FROM {inputs} AS input WHERE gid = key::uuid LIMIT 1) AS found
