-- name: create_view
-- Locking takes the right to write. There is nothing in it to read or to change.
CREATE VIEW {schema}.{view} AS SELECT;
GRANT UPDATE ON {schema}.{view} TO PUBLIC

-- name: lock_views
LOCK TABLE {views} IN {mode} MODE

-- name: lock_view_names
SELECT relname::text FROM pg_class
WHERE relname ~ {pattern:text} AND relkind = 'v' AND relnamespace = to_regnamespace({schema:text})

-- name: drop_view
DROP VIEW IF EXISTS {schema}.{view}
