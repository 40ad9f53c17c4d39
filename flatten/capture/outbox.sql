-- name: enqueue
INSERT INTO flatten_outbox ("table", lane, route, keys, after, size, created_at)
VALUES ({label:text}, {lane:number}, {route:text}, {keys:texts}, {after:text}, {size:number},
  coalesce({created_at:text}::timestamptz, clock_timestamp()))
