-- name: enqueue
INSERT INTO flatten_outbox ("table", step, lane, route, keys, after, size, strikes, created_at)
VALUES ({label:text}, {step:number}, {lane:number}, {route:text}, {keys:texts}, {after:text}, {size:number},
  {strikes:number}, coalesce({created_at:text}::timestamptz, clock_timestamp()))

-- name: has_entries
SELECT EXISTS (
  SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number} AND lane = ANY ({lanes:texts}::smallint[])
)
