-- name: enqueue
INSERT INTO flatten_outbox ("table", step, state, lane, kind, route, keys, after, size, strikes, error, created_at)
VALUES ({place}, {route:text}, {keys:texts}, {after:text}, {size:number}, {strikes:number}, {error:text},
  coalesce({since:text}::timestamptz, clock_timestamp()))

-- name: place
{label:text}, {step:number}, {state:number}, {lane:number}, {kind:number}

-- name: is_in_place
("table", step, state, lane, kind) = ({place})

-- name: heads
-- The index is read in one leap for each queue. A claim leaves its transaction's id in xmax.
WITH RECURSIVE heads AS (
  (
    SELECT step, state, lane, kind, created_at, xmax <> 0 AS was_claimed FROM flatten_outbox
    WHERE "table" = {label} ORDER BY 1, 2, 3, 4, 5 LIMIT 1
  )
  UNION ALL
  SELECT next.* FROM heads, LATERAL (
    SELECT step, state, lane, kind, created_at, xmax <> 0 FROM flatten_outbox
    WHERE "table" = {label} AND (step, state, lane, kind) > (heads.step, heads.state, heads.lane, heads.kind)
    ORDER BY 1, 2, 3, 4, 5 LIMIT 1
  ) AS next
)
SELECT * FROM heads

-- name: occupied
SELECT label, step, state, lane, kind FROM unnest({labels:texts}) AS label, LATERAL ({heads}) AS head

-- name: holdups
SELECT DISTINCT ON (1, 2) "table", step, outages > 0, error FROM flatten_outbox
WHERE "table" = ANY ({labels:texts}) AND step = ANY ({steps:texts}::smallint[])
  AND state = ANY ({states:texts}::smallint[]) AND error <> ''
ORDER BY 1, 2, outages DESC

-- name: end_backing_off
UPDATE flatten_outbox SET leased_until = clock_timestamp()
WHERE "table" = {label:text} AND step IN (3, 4) AND state = {state:number}
