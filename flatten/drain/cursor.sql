-- name: all_if_rebuild
SELECT id, false AS was_lost FROM flatten_outbox
WHERE {requests} AND EXISTS (SELECT FROM flatten_outbox WHERE {requests} AND route = '*')

-- name: estimate_rows
SELECT CASE WHEN reltuples > 0 THEN reltuples::bigint ELSE (
  SELECT count(*) FROM (SELECT FROM {source} LIMIT 10000000) AS counted
) END FROM pg_class WHERE oid = {source:text}::regclass

-- name: bound
SELECT {text} FROM ({nth}) AS nth

-- name: count_keys
SELECT count(*) FROM ({keys}) AS listed

-- name: page_keys
SELECT {text} FROM ({page}) AS page ORDER BY {names}

-- name: enqueue_ranges
-- To be claimed in the keys' order.
INSERT INTO flatten_outbox ("table", step, state, lane, kind, route, after, keys, size, created_at)
SELECT {place}, '*', after, array_remove(ARRAY[until], NULL), size, {since:text}::timestamptz + number * interval '1 microsecond'
FROM (VALUES {ranges}) AS listed (number, after, until, size)

-- name: enqueue_page
-- The next keys that a change reaches, in entries of one batch each. Returns the last key of a full page.
WITH page AS MATERIALIZED (
  SELECT {text} AS key, row_number() OVER (ORDER BY {names}) AS number FROM (
    SELECT DISTINCT {key} FROM ({expansion}) AS expanded
    WHERE expanded.k0 IS NOT NULL AND {after} ORDER BY {names} LIMIT {limit:number}
  ) AS found
), entries AS (
  INSERT INTO flatten_outbox ("table", step, state, lane, kind, route, keys, size, created_at)
  SELECT {place}, '', array_agg(key), count(*),
    {since:text}::timestamptz + (number - 1) / {size:number} * interval '1 microsecond'
  FROM page GROUP BY (number - 1) / {size:number}
)
SELECT key FROM page WHERE number = {limit:number}
