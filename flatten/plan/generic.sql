-- name: content_type_ids
SELECT flatten_type.{id} FROM {table} AS flatten_type WHERE {is_named}

-- name: as_bigint
-- Only CASE promises that a cast is not tried before its test.
(CASE WHEN {text} ~ '^(0|-?[1-9][0-9]{0,18})$' THEN
  CASE WHEN {text}::numeric BETWEEN -9223372036854775808 AND 9223372036854775807 THEN {text}::bigint END END)

-- name: as_uuid
(CASE WHEN {text} ~ '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' THEN {text}::uuid END)
