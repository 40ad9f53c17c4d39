-- name: members
-- Each table with its partitions or children, and its parents: a statement fires only the
-- triggers of the table that it names. Reading the catalog takes no lock on any of them.
-- A table's row type is touched when the table is renamed, and hardly ever otherwise.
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
  (SELECT t.xmin::text FROM pg_type AS t WHERE t.oid = reltype),
  relpersistence <> 'p',
  relforcerowsecurity AND row_security_active(c.oid),
  EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = c.oid)
FROM (SELECT * FROM below UNION SELECT * FROM above) AS family
JOIN pg_class AS c ON c.oid = family.oid
JOIN pg_namespace AS n ON n.oid = relnamespace
ORDER BY 1, 3

-- name: columns
SELECT attrelid::bigint, attname::text, attnum, format_type(atttypid, atttypmod),
  attcollation::regcollation::text, atttypid::bigint, xmin::text, attgenerated = 'v'
FROM pg_attribute WHERE attrelid = ANY ({tables:texts}::oid[]) AND attnum > 0 AND NOT attisdropped

-- name: virtual_column
-- Its expression, and the stored columns in that.
SELECT pg_get_expr(adbin, adrelid), ARRAY(
  SELECT attname::text FROM pg_depend JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
  WHERE classid = 'pg_attrdef'::regclass AND objid = def.oid AND refobjid = adrelid AND attnum <> adnum
  ORDER BY 1
) FROM pg_attrdef AS def WHERE adrelid = {table:number} AND adnum = {column:number}

-- name: enum_labels
-- Of a type, and of any type inside it. Renaming one changes values with no write.
WITH RECURSIVE inside (oid) AS (
  SELECT {type:number}::oid
  UNION SELECT part FROM inside JOIN pg_type AS t USING (oid), LATERAL (
    VALUES (typelem), (typbasetype) UNION ALL SELECT atttypid FROM pg_attribute WHERE attrelid = typrelid
  ) AS parts (part)
)
SELECT enumlabel::text FROM pg_enum WHERE enumtypid IN (SELECT oid FROM inside)
ORDER BY enumtypid::regtype::text, enumsortorder

-- name: surroundings
-- What a restore or pg_upgrade changes; the engine's tables that a crash would empty; and the
-- bodies of the user's own functions.
SELECT (SELECT t.oid || '.' || t.xmin FROM pg_type AS t WHERE t.oid = to_regtype('flatten_outbox')),
  ARRAY(
    SELECT relname::text FROM pg_class WHERE relpersistence <> 'p'
      AND oid IN (to_regclass('flatten_outbox'), to_regclass('flatten_failure'), to_regclass('flatten_table'))
  ),
  ARRAY(
    SELECT coalesce(pg_get_function_sqlbody(oid), prosrc) FROM pg_proc
    WHERE proname = ANY ({functions:texts}::name[]) AND oid >= 16384 ORDER BY 1
  )

-- name: other_tenant
-- A schema with its own copy of these tables and no outbox of its own. A mere backup has no
-- migrations, and leaves the tables in use beside the outbox.
SELECT relnamespace::regnamespace::text FROM pg_class
WHERE relname = ANY ({tables:texts}::name[] || '{flatten_outbox,django_migrations}'::name[])
  AND relkind IN ('r', 'p')
GROUP BY relnamespace
HAVING array_agg(relname::text) @> {tables:texts} AND NOT bool_or(relname = 'flatten_outbox')
  AND NOT bool_or(relname = {flat:text} AND pg_table_is_visible(oid))
  AND (bool_or(relname = 'django_migrations') OR
    (SELECT relnamespace FROM pg_class WHERE oid = to_regclass(quote_ident({flat:text})))
    <> (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('flatten_outbox')))
