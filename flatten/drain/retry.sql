-- name: clear_failures
DELETE FROM flatten_failure WHERE "table" = {label:text} AND key = ANY ({keys:texts})

-- name: due_failures
SELECT key FROM flatten_failure WHERE "table" = {label:text} AND due_at <= statement_timestamp()
  AND ({among:texts} IS NULL OR key = ANY ({among:texts}))
ORDER BY due_at LIMIT {limit:number}
