-- name: raise_flag
-- Nobody waits for the disk on its account: after a crash, any value will do.
SELECT setval({flag:text}, last_value + 1), set_config('synchronous_commit', 'off', true)
FROM {flag} WHERE last_value & 1::bigint = 0

-- name: lower_flag
SELECT setval({flag:text}, last_value + 1), set_config('synchronous_commit', 'off', true)
FROM {flag} WHERE last_value & 1::bigint = 1

-- name: raised_flag
SELECT last_value FROM {flag} WHERE last_value & 1::bigint = 1

-- name: reset_flag
SELECT setval(to_regclass({flag:text}), 0)
