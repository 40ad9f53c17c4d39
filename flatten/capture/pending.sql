-- name: pending_function
-- The keys whose stored row may be behind, in the calling statement's snapshot; only those
-- `among` some keys, if given. As a function, its branches add nothing to the caller's plan.
CREATE OR REPLACE FUNCTION {function}(flatten_definition text, flatten_among text[])
RETURNS SETOF text LANGUAGE plpgsql STABLE ROWS 10
SET jit = off SET plan_cache_mode = force_custom_plan SET enable_bitmapscan = off {settings}
AS $flatten$
DECLARE
  flatten_routes text[] := ARRAY(SELECT DISTINCT route FROM {schema}.flatten_outbox WHERE "table" = {label:text} AND step = 0);
  flatten_trusted boolean := {trusted};
  flatten_keys text[];
  flatten_after text;
BEGIN
  {branches}
END
$flatten$

-- name: trusted
-- No stored row can be trusted by a caller with another definition, or while triggers are being
-- swapped.
flatten_definition = {digest:text}
    AND NOT EXISTS (SELECT FROM {schema}.flatten_table WHERE label = {label:text} AND swapped <> '{}')

-- name: same_partitions
ARRAY(SELECT relid FROM pg_partition_tree({table:text}) UNION SELECT pg_partition_ancestors({table:text}) ORDER BY 1)
    = ARRAY(SELECT to_regclass(unnest({members:texts})) ORDER BY 1)

-- name: rebuilt_up_to
IF flatten_trusted AND '*' = ANY (flatten_routes) THEN
    SELECT after INTO flatten_after FROM {schema}.flatten_outbox WHERE "table" = {label:text} AND step = 0 AND route = '*'
    ORDER BY after IS NOT NULL, {order} LIMIT 1;
  END IF;

-- name: pending_rebuild
IF NOT flatten_trusted OR '*' = ANY (flatten_routes) THEN
    IF flatten_among IS NULL THEN
      RETURN QUERY SELECT {text} COLLATE "default" FROM ({every_key}) AS waiting;
    ELSE
      RETURN QUERY SELECT {text} COLLATE "default" FROM ({among}) AS waiting WHERE {not_reached};
    END IF;
  END IF;

-- name: pending_route
IF {route:text} = ANY (flatten_routes) THEN
    flatten_keys := ARRAY(SELECT unnest(keys) FROM {schema}.flatten_outbox WHERE "table" = {label:text} AND step = 0 AND route = {route:text} AND state <> {retrying:number});
    RETURN QUERY {wanted};
  END IF;

-- name: wanted_keys
SELECT DISTINCT {text} COLLATE "default" FROM ({expansion}) AS waiting
    WHERE waiting.k0 IS NOT NULL AND (flatten_among IS NULL OR {is_among})
