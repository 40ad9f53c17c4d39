-- name: seemingly_empty
SELECT oid::regclass::text FROM pg_class
WHERE oid = ANY ({tables:texts}::regclass[]) AND relpages > 50 AND reltuples BETWEEN 0 AND relpages

-- name: analyse
-- A table that autovacuum has locked is about to get new statistics anyway.
ANALYZE (SKIP_LOCKED) {table}
