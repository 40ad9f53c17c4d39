-- name: take_baton
-- Nobody waits for the disk on its account: after a crash, any value will do.
SELECT setval('flatten_wakeup', last_value + 1), set_config('synchronous_commit', 'off', true)
FROM flatten_wakeup WHERE last_value & 1::bigint = 0

-- name: receive_baton
-- With a new ticket, so that a second copy of the message does not hold it too.
SELECT setval('flatten_wakeup', (extract(epoch FROM clock_timestamp()) * 1e6)::bigint * 2 + 1),
  set_config('synchronous_commit', 'off', true)
FROM flatten_wakeup WHERE last_value = {ticket:number}

-- name: release_baton
SELECT setval('flatten_wakeup', last_value - 1), set_config('synchronous_commit', 'off', true)
FROM flatten_wakeup WHERE last_value = {ticket:number}

-- name: held_baton
SELECT last_value FROM flatten_wakeup WHERE mod(last_value, 2) = 1

-- name: reset_baton
SELECT setval(to_regclass('flatten_wakeup'), 0)
