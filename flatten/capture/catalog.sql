-- name: engine_schema
-- No row until flatten's own migrations have run.
SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass('flatten_outbox')

-- name: members
-- Each table with its partitions or children, and its parents: a statement fires only the
-- triggers of the table that it names. Reading the catalog takes no lock on any of them.
WITH RECURSIVE named AS (
  SELECT name, to_regclass(name)::oid AS oid FROM unnest({tables:texts}) AS name
), below AS (
  SELECT * FROM named
  UNION SELECT name, inhrelid FROM below JOIN pg_inherits ON inhparent = below.oid
), above AS (
  SELECT * FROM named
  UNION SELECT name, inhparent FROM above JOIN pg_inherits ON inhrelid = above.oid
)
SELECT family.name, family.oid IN (SELECT oid FROM named WHERE name = family.name),
  format('%I.%I', nspname, relname), relkind::text, c.oid::bigint, relfilenode::bigint,
  (SELECT json_object_agg(attname, json_build_array(
     attnum, format_type(atttypid, atttypmod), attcollation::regcollation::text, a.xmin::text))::text
   FROM pg_attribute AS a WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped)
FROM (SELECT * FROM below UNION SELECT * FROM above) AS family
JOIN pg_class AS c ON c.oid = family.oid
JOIN pg_namespace AS n ON n.oid = relnamespace
ORDER BY 1, 3

-- name: triggers
SELECT format('%I.%I', nspname, relname), tgname::text, tgenabled IN ('O', 'A')
FROM pg_trigger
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
  SELECT FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
  WHERE indrelid = to_regclass({table:text}) AND attname = {column:text} AND indpred IS NULL
)
