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
SELECT proname::text, bool_and(proretset) FROM pg_proc AS p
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

-- name: catalog_mark
-- Changes with the DDL that `schema_of` and `triggers_of` can see: any change to a row of the
-- catalog makes a new version of it. It takes no lock on the tables.
WITH RECURSIVE named AS (
  SELECT to_regclass(name)::oid AS oid FROM unnest({tables:texts}) AS name
), family AS (
  SELECT oid FROM named
  UNION SELECT relative FROM family, LATERAL (
    SELECT inhrelid FROM pg_inherits WHERE inhparent = family.oid
    UNION ALL SELECT inhparent FROM pg_inherits WHERE inhrelid = family.oid
  ) AS relatives (relative)
), members AS (
  SELECT array_agg(oid) AS oids FROM family
), versions (version, place) AS (
  SELECT c.xmin, c.ctid FROM members, pg_class AS c WHERE oid = ANY (oids)
  UNION ALL SELECT xmin, ctid FROM pg_class WHERE relname = ANY ({names:texts}::name[])
  UNION ALL SELECT xmin, ctid FROM pg_attribute WHERE attrelid = ANY (ARRAY(SELECT oid FROM named)) AND attnum > 0
  UNION ALL SELECT t.xmin, t.ctid FROM members, pg_trigger AS t WHERE tgrelid = ANY (oids)
  UNION ALL SELECT xmin, ctid FROM pg_proc WHERE proname = ANY ({functions:texts}::name[])
  UNION ALL SELECT xmin, ctid FROM pg_enum
  UNION ALL SELECT xmin, ctid FROM pg_subscription_rel
)
SELECT sum(hashtidextended(place, version::text::bigint))::text FROM versions
