-- name: workspace
SELECT relname::text FROM pg_class
WHERE relname ~ {pattern:text} AND relkind = 'r' AND relnamespace = to_regnamespace({schema:text})

-- name: drop_table
DROP TABLE IF EXISTS {schema}.{table}

-- name: table_form
-- Its columns in order, then its indexes. No row if there is no such table.
SELECT attnum, concat_ws(' ', attname, atttypid, atttypmod, attcollation)
FROM pg_attribute WHERE attrelid = to_regclass({table:text}) AND attnum > 0
UNION ALL SELECT NULL, pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = to_regclass({table:text})
ORDER BY 1, 2
