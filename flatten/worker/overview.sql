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

-- name: overview
-- The second column changes with all else that `recheck` goes by, its waits included.
SELECT label,
  ROW(definition, shape, swapped, swapping_until > now(), repair_at, repair_at > now())::text,
  lagging,
  EXISTS (SELECT FROM flatten_failure WHERE "table" = label AND dead_at IS NOT NULL AND NOT alerted),
  NOT paused AND EXISTS (
    SELECT FROM flatten_verification
    WHERE "table" = label AND (running OR started_at <= now() - {verify_interval:text}::float * interval '1 second')
  )
FROM flatten_table
