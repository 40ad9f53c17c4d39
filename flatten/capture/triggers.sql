-- name: capture_function
-- Records the keys of changed rows. It reads no other table and takes no lock that anyone holds.
-- Every SET and every query here is paid for by each write, so the usual one has few of either.
CREATE OR REPLACE FUNCTION {function}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp {settings}
AS $flatten$
#variable_conflict use_column
DECLARE
  flatten_rows int;
  flatten_keys text[];
  flatten_last text;
  flatten_jit text;
  flatten_sweeping boolean;
BEGIN
  {unless_subscribed}
  {captures}
  RETURN NULL;
END
$flatten$;
REVOKE ALL ON FUNCTION {function}() FROM PUBLIC

-- name: unless_subscribed
-- A logical subscriber's first copy and its TRUNCATEs fire these triggers. It receives the flat
-- table too, and has no worker. Two IFs, as only the first is evaluated without a query.
IF current_setting('session_replication_role') = 'replica' THEN
    IF EXISTS (
      SELECT FROM pg_subscription_rel WHERE srrelid = TG_RELID OR srrelid IN (SELECT pg_partition_ancestors(TG_RELID))
    ) THEN
      RETURN NULL;
    END IF;
  END IF;

-- name: capture
-- A first look finds the keys of most statements. It names every column that later queries do, so
-- it alone fails if a migration has removed one. As it writes nothing, it needs no transaction id.
BEGIN
    IF TG_OP = 'INSERT' THEN
      flatten_keys := {insert};
    ELSIF TG_OP = 'UPDATE' THEN
      flatten_keys := {update};
    ELSIF TG_OP = 'DELETE' THEN
      flatten_keys := {delete};
    ELSE
      RAISE undefined_column;
    END IF;
  EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
    {rebuild};
    RETURN NULL;
  END;
  IF flatten_keys[1] = ALL (flatten_keys) AND cardinality(flatten_keys) <= {small:number} THEN
    flatten_keys := flatten_keys[1:1];
  ELSE
    {closer_look}
  END IF;
  {record}

-- name: first_keys
ARRAY({keys} LIMIT {limit:number})

-- name: keys_of_one_update
-- NULL if there are more rows.
CASE WHEN NOT EXISTS (SELECT FROM old_rows OFFSET 1) THEN coalesce((
        SELECT ARRAY[{old_key}, {new_key}] FROM old_rows AS o LEFT JOIN new_rows AS n ON true
        WHERE {differs} LIMIT 1
      ), '{}') END

-- name: by_event
IF TG_OP = 'INSERT' THEN
    {insert}
    ELSIF TG_OP = 'UPDATE' THEN
    {update}
    ELSE
    {delete}
    END IF;

-- name: by_size
flatten_rows := (SELECT count(*) FROM (SELECT FROM {rows} LIMIT {small:number} + 1) AS few);
      IF flatten_rows <= {small:number} THEN
        flatten_keys := ARRAY(SELECT DISTINCT key FROM ({keys}) AS changed WHERE key IS NOT NULL);
      ELSE
        flatten_keys := '{}';
        flatten_jit := current_setting('jit');
        SET LOCAL jit = off;
        {large}
        PERFORM set_config('jit', flatten_jit, true);
        IF flatten_sweeping THEN
          {rebuild};
          RETURN NULL;
        END IF;
      END IF;

-- name: keys_of_rows
SELECT {key} AS key FROM {rows} AS r

-- name: keys_of_update
-- PostgreSQL lists old and new rows in the same order. Any other pairing would only record more.
SELECT unnest(ARRAY[{old_key}, {new_key}]) AS key
        FROM (SELECT row_number() OVER () AS flatten_number, * FROM old_rows LIMIT {limit}) AS o
        FULL JOIN (SELECT row_number() OVER () AS flatten_number, * FROM new_rows LIMIT {limit}) AS n USING (flatten_number)
        WHERE {differs}

-- name: differs
-- Byte for byte, which every type allows. A row that would be costly to compare counts as changed,
-- and is left to a worker.
CASE WHEN {is_wide} THEN true ELSE ROW({old})::record *<> ROW({new})::record END

-- name: is_wide
-- Neither function fetches or unpacks the value.
pg_column_size({value}) > CASE WHEN {is_few} THEN {widest:number}
          WHEN pg_column_compression({value}) IS NULL THEN 2000 ELSE 0 END

-- name: record_small
-- Saving a row and then its children repeats one key. The transaction's own entry already says
-- so, and no worker can have seen that entry yet. A schema with its own outbox has its own entries.
-- The id is made here, as gen_random_uuid() would take a sixth of this function's time.
IF cardinality(flatten_keys) > 0 AND current_setting({last_entry:text}, true) IS DISTINCT FROM {place:text} || flatten_keys::text THEN
    flatten_last := set_config({last_entry:text}, {place:text} || flatten_keys::text, true);
    INSERT INTO {schema}.flatten_outbox (id, "table", lane, xid, route, keys, size, captured) VALUES (
      encode(xid8send(pg_current_xact_id()) || int8send(hashtextextended(
        flatten_last || {label:text}, (date_part('epoch', clock_timestamp()) * 1e6)::bigint)), 'hex')::uuid,
      {label:text}, {lane_and_xid}, {route:text}, flatten_keys, cardinality(flatten_keys), true);
  END IF;

-- name: as_an_edit
-- A worker finds out whether the transaction is too large for that.
{lane:number}, pg_current_xact_id()

-- name: as_the_batch
coalesce(nullif(current_setting({setting:text}, true), '')::smallint, {lane:number}), NULL::xid8

-- name: record_large
-- Listing the keys of a large share of all source rows would cost the writer more than its own
-- statement did, and save the workers little. Ordering by length, then text, keeps neighbouring
-- numbers in one entry.
flatten_sweeping := EXISTS (SELECT FROM {rows} OFFSET {sweeping_rows:number} - 1);
        IF flatten_sweeping THEN
          flatten_sweeping := {most_differ} AND EXISTS (SELECT FROM {rows} OFFSET (
            SELECT sum(greatest(reltuples, 0)::bigint) / {sweeping_share:number} FROM pg_class
            WHERE oid = ANY (ARRAY(SELECT to_regclass(unnest({sources:texts})))) AND relkind = 'r'
          ));
        END IF;
        IF NOT flatten_sweeping THEN
          INSERT INTO {schema}.flatten_outbox ("table", lane, xid, route, keys, size, captured)
          SELECT {label:text}, {lane_and_xid}, {route:text}, array_agg(key), count(*), true
          FROM (
            SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / {entry_size:number} AS entry
            FROM ({keys}) AS changed WHERE key IS NOT NULL GROUP BY key
          ) AS numbered GROUP BY entry;
        END IF;

-- name: most_differ
-- Each pair that differs gives two keys.
(SELECT count(*) > {sample:number} FROM ({keys}) AS changed)

-- name: record_untied
IF flatten_keys <> '{}' THEN
    {rebuild};
    RETURN NULL;
  END IF;

-- name: record_untied_large
flatten_sweeping := EXISTS ({keys});

-- name: request_rebuild
INSERT INTO {schema}.flatten_outbox ("table", lane, xid, route, keys, size)
    VALUES ({label:text}, {lane:number}, pg_current_xact_id(), '*', '{}', 1)

-- name: refill_function
-- For a TRUNCATE of the flat table itself.
CREATE OR REPLACE FUNCTION {function}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp
AS $flatten$
BEGIN
  {unless_subscribed}
  {rebuild};
  RETURN NULL;
END
$flatten$;
REVOKE ALL ON FUNCTION {function}() FROM PUBLIC

-- name: trigger
-- No UPDATE OF and no WHEN: either would tie the trigger to columns, and block their migration.
CREATE OR REPLACE TRIGGER {trigger} AFTER {event} ON {table} {referencing}
FOR EACH STATEMENT EXECUTE FUNCTION {function}()

-- name: fire_always
-- Loaders set session_replication_role to replica, under which other triggers do not fire. Only a
-- table's owner may ask for this, though others may create triggers.
DO $flatten$ BEGIN
  ALTER TABLE ONLY {table} ENABLE ALWAYS TRIGGER {trigger};
EXCEPTION WHEN insufficient_privilege THEN NULL;
END $flatten$
