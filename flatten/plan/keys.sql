-- name: listed_keys
SELECT DISTINCT {parsed} FROM unnest({texts}) AS key ORDER BY {names}

-- name: page_of_keys
SELECT {columns} FROM {table} AS keyed WHERE {condition} ORDER BY {names} LIMIT {limit}

-- name: leaps
-- One step in the index for each key, however many rows share it.
WITH RECURSIVE leaps AS (({first}) UNION ALL SELECT next.* FROM leaps, LATERAL ({next}) AS next)
SELECT * FROM leaps LIMIT {limit}

-- name: merged_pages
SELECT * FROM (({pages})) AS either ORDER BY {names} LIMIT {limit}
