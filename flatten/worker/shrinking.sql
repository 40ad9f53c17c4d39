-- name: table_sizes
-- Only for a table that this role may vacuum, and that nothing vacuums or indexes just now.
-- Few roles could clear up after a failed REINDEX of the TOAST index, which is small, so it stays.
SELECT pg_table_size(oid) - coalesce(pg_indexes_size(reltoastrelid), 0),
  ARRAY(SELECT indexrelid::regclass::text FROM pg_index WHERE indrelid = c.oid AND NOT indisvalid
    AND indexrelid::regclass::text ~ '_cc(new|old)[0-9]*$'),
  largest.name, largest.bytes
FROM pg_class AS c, LATERAL (
  SELECT indexrelid::regclass::text AS name, coalesce(pg_relation_size(indexrelid), 0) AS bytes
  FROM pg_index WHERE indrelid = c.oid ORDER BY 2 DESC LIMIT 1
) AS largest
WHERE oid = to_regclass({table:text}) AND pg_has_role(relowner, 'USAGE') AND NOT EXISTS (
  SELECT FROM pg_locks WHERE relation = c.oid AND mode = 'ShareUpdateExclusiveLock'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
)

-- name: room_needed
-- A generous allowance for the rows that are left, or NULL if they are too many to look at.
SELECT CASE WHEN count(*) < {limit:number} THEN coalesce(sum(1000 + 4 * bytes), 0) END
FROM (SELECT pg_column_size({widest}) AS bytes FROM {table} LIMIT {limit:number}) AS left_over

-- name: vacuum
VACUUM (SKIP_LOCKED, INDEX_CLEANUP ON) {table}

-- name: reindex
REINDEX INDEX CONCURRENTLY {index}

-- name: drop_leftover
-- What an interrupted REINDEX left behind. Every write would go on paying for it.
DROP INDEX CONCURRENTLY IF EXISTS {index}
