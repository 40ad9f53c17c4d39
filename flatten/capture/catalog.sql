-- name: engine_schema
-- No row until flatten's own migrations have run.
SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass('flatten_outbox')

-- name: triggers
SELECT format('%I.%I', nspname, relname), tgname::text, tgenabled IN ('O', 'A'), t.oid::bigint, t.xmin::text
FROM pg_trigger AS t
JOIN pg_class AS c ON c.oid = tgrelid
JOIN pg_namespace AS n ON n.oid = relnamespace
WHERE tgfoid = ANY (ARRAY(
  SELECT oid FROM pg_proc
  WHERE proname ~ {pattern:text} AND pronamespace = {schema:text}::regnamespace
))

-- name: functions
SELECT proname::text, oid::regprocedure::text FROM pg_proc
WHERE proname ~ {pattern:text} AND pronamespace = {schema:text}::regnamespace

-- name: untrackable_functions
-- Built-in and extension functions may be STABLE, which for them means "follows a setting".
-- Anyone else's STABLE function may read a table.
SELECT proname::text FROM pg_proc AS p
WHERE proname = ANY ({names:texts})
GROUP BY proname
HAVING bool_and(proretset OR provolatile = 'v') OR bool_or(
  provolatile <> 'i' AND pronamespace <> 'pg_catalog'::regnamespace AND NOT EXISTS (
    SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e'))

-- name: is_indexed
SELECT EXISTS (
  SELECT FROM pg_index WHERE indrelid = to_regclass({table:text}) AND indpred IS NULL AND {columns:texts} = ARRAY(
    SELECT attname::text FROM generate_series(0, cardinality({columns:texts}) - 1) AS place
    JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[place] ORDER BY place
  )
)
