-- name: capture_function
-- Records the keys of changed rows. It reads no other table and takes no lock that anyone holds.
CREATE OR REPLACE FUNCTION {function}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET jit = off {settings}
AS $flatten$
#variable_conflict use_column
DECLARE
  flatten_columns jsonb;
  flatten_rows bigint;
  flatten_lane int;
  flatten_keys text[];
  flatten_last text;
BEGIN
  {probe}
  IF flatten_rows = 0 THEN
    RETURN NULL;
  END IF;
  IF TG_OP = 'TRUNCATE' OR NOT flatten_columns ?& {columns:texts} THEN
    {rebuild};
  ELSE
    {record}
  END IF;
  RETURN NULL;
END
$flatten$;
REVOKE ALL ON FUNCTION {function}() FROM PUBLIC

-- name: probe
-- A row of NULLs tells which columns exist. Unlike pg_attribute it does not depend on the
-- writer's snapshot, which may be older than a migration.
SELECT to_jsonb(flatten_shape.*), (SELECT count(*) FROM (SELECT FROM {rows} LIMIT {limit:number}) AS few)
    INTO flatten_columns, flatten_rows
    FROM (SELECT {rows}.* FROM (SELECT) AS one LEFT JOIN {rows} ON false) AS flatten_shape;

-- name: by_event
IF TG_OP = 'INSERT' THEN
    {insert}
  ELSIF TG_OP = 'UPDATE' THEN
    {update}
  ELSIF TG_OP = 'DELETE' THEN
    {delete}
  END IF;

-- name: by_size
-- Large statements have statements of their own here, and so their own cached plans.
IF flatten_rows > {edit_rows:number} THEN
    {bulk}
  ELSE
    {choose_lane}
    {edit}
  END IF;

-- name: choose_lane
-- A transaction of very many small statements is a bulk write too.
flatten_lane := CASE WHEN set_config('flatten.rows', (flatten_rows
    + coalesce(nullif(current_setting('flatten.rows', true), ''), '0')::bigint)::text, true)::bigint
    > {transaction_rows:number} THEN {bulk_lane:number} ELSE {edit_lane:number} END;

-- name: keys_of_rows
SELECT {key} AS key FROM {rows} AS r

-- name: keys_of_update
-- The keys of rows that are not both among the old and the new, in the columns that are read.
-- A row that would be costly to compare counts as changed, and is left to a worker.
SELECT key FROM (
        SELECT {key} AS key, CASE WHEN {is_wide} THEN 'old' ELSE {image} END COLLATE "C" AS image, -1 AS side
        FROM old_rows AS r
        UNION ALL
        SELECT {key}, CASE WHEN {is_wide} THEN 'new' ELSE {image} END COLLATE "C", 1 FROM new_rows AS r
      ) AS images GROUP BY key, image HAVING sum(side) <> 0

-- name: is_wide
-- Neither function fetches or unpacks the value.
pg_column_size({value}) > CASE WHEN flatten_rows <= {few_rows:number} THEN {widest:number}
          WHEN pg_column_compression({value}) IS NULL THEN 2000 ELSE 0 END

-- name: record_edit
-- Saving a row and then its children repeats one key. The transaction's own entry already says
-- so, and no worker can have seen that entry yet. A schema with its own outbox has its own entries.
flatten_keys := ARRAY(SELECT DISTINCT key FROM ({keys}) AS changed WHERE key IS NOT NULL);
    IF cardinality(flatten_keys) > 0
      AND current_setting({last_entry:text}, true) IS DISTINCT FROM {schema:text} || {route:text} || flatten_keys::text
    THEN
      flatten_last := set_config({last_entry:text}, {schema:text} || {route:text} || flatten_keys::text, true);
      INSERT INTO {schema}.flatten_outbox ("table", lane, route, keys, size, captured)
      VALUES ({label:text}, flatten_lane, {route:text}, flatten_keys, cardinality(flatten_keys), true);
    END IF;

-- name: record_bulk
-- Ordering by length, then text, keeps neighbouring numbers in one entry.
INSERT INTO {schema}.flatten_outbox ("table", lane, route, keys, size, captured)
      SELECT {label:text}, {bulk_lane:number}, {route:text}, array_agg(key), count(*), true
      FROM (
        SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / {entry_size:number} AS entry
        FROM ({keys}) AS changed WHERE key IS NOT NULL GROUP BY key
      ) AS numbered GROUP BY entry;

-- name: record_untied
IF TG_OP <> 'UPDATE' THEN
      {rebuild};
    ELSIF EXISTS ({changed}) THEN
      {rebuild};
    END IF;

-- name: request_rebuild
INSERT INTO {schema}.flatten_outbox ("table", lane, route, keys, size)
    VALUES ({label:text}, {request_lane:number}, '*', '{}', 1)

-- name: refill_function
-- For a TRUNCATE of the flat table itself.
CREATE OR REPLACE FUNCTION {function}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp
AS $flatten$
BEGIN
  {rebuild};
  RETURN NULL;
END
$flatten$;
REVOKE ALL ON FUNCTION {function}() FROM PUBLIC

-- name: trigger
-- No UPDATE OF and no WHEN: either would tie the trigger to columns, and block their migration.
CREATE OR REPLACE TRIGGER {trigger} AFTER {event} ON {table} {referencing}
FOR EACH STATEMENT EXECUTE FUNCTION {function}()
