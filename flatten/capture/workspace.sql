-- name: workspace
SELECT relname::text FROM pg_class
WHERE relname ~ {pattern:text} AND relkind = 'r' AND relnamespace = to_regnamespace({schema:text})

-- name: drop_table
DROP TABLE IF EXISTS {schema}.{table}
