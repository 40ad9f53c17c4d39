-- name: enqueue
INSERT INTO flatten_outbox ("table", lane, route, keys, after, size, strikes, created_at)
VALUES ({label:text}, {lane:number}, {route:text}, {keys:texts}, {after:text}, {size:number},
  {strikes:number}, coalesce({created_at:text}::timestamptz, clock_timestamp()))
