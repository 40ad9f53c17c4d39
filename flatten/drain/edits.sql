-- name: show_busy
-- Other workers' surveys then pass this table by.
SELECT pg_try_advisory_xact_lock(hashtextextended({label:text}, 0))

-- name: if_few
SELECT unnest(array_agg(id)) AS id, false AS was_lost
FROM (SELECT id, size, route, xmax FROM flatten_outbox WHERE {edits} LIMIT {most:number} + 1) AS head
HAVING sum(greatest(size, 1)) <= {most:number} AND bool_and(route = '' AND xmax = 0 AND id <> ALL ({lost:texts}::uuid[]))

-- name: waiting_edits
SELECT (array_agg(id::text ORDER BY created_at))[1], array_agg(DISTINCT route), sum(size),
  bool_or(xmax <> 0 OR id = ANY ({lost:texts}::uuid[]))
FROM flatten_outbox WHERE {edits}

-- name: take_over_bulk
UPDATE flatten_outbox SET lane = {lane:number}, xid = NULL WHERE {bulk} AND route = '' AND {most:number} >= (
  SELECT sum(size) FROM (SELECT size FROM flatten_outbox WHERE {bulk} LIMIT {most:number} + 1) AS head
)

-- name: as_bulk
lane = {lane:number}, kind = CASE WHEN route = '' THEN kind ELSE {request:number} END

-- name: demote_large
-- The transactions that reach too many keys. A worker's own entries stay whole, unless one fans out.
-- Only a recursive UNION drops repeats as it goes, and so can stop at the first key too many.
UPDATE flatten_outbox SET {as_bulk} WHERE {edits} AND coalesce(xid::text, id::text) = ANY (ARRAY(
  SELECT writer FROM (
    SELECT coalesce(xid::text, id::text) AS writer, {arrays}
    FROM flatten_outbox LEFT JOIN unnest(keys) AS key ON true
    WHERE {edits} AND (xid IS NOT NULL OR route <> '')
    GROUP BY 1 HAVING count(*) > {most:number} OR bool_or(route <> '')
  ) AS given
  WHERE EXISTS (
    WITH RECURSIVE flatten_seen AS (SELECT key FROM ({reached}) AS reached UNION SELECT key FROM flatten_seen WHERE false)
    SELECT FROM flatten_seen OFFSET {most:number}
  )
))

-- name: demote_other_routes
WITH other AS (UPDATE flatten_outbox SET {as_bulk} WHERE {edits} AND route <> ALL ({routes:texts}))
SELECT ARRAY(SELECT DISTINCT route FROM flatten_outbox WHERE {edits} AND route = ANY ({routes:texts}))

-- name: no_keys
SELECT '' AS key WHERE false

-- name: claim_edits
-- Ordering by length, then text, keeps neighbouring numbers in one batch.
WITH flatten_claimed AS (
  DELETE FROM flatten_outbox WHERE {edits} AND route = ANY ({routes:texts}) RETURNING route, keys, size, captured, created_at
), batches AS (
  SELECT number, array_agg(key) AS keys FROM (
    SELECT key, (row_number() OVER (ORDER BY octet_length(key), key) - 1) / {size:number} AS number
    FROM ({keys}) AS reached GROUP BY key
  ) AS numbered GROUP BY number
), later AS (
  INSERT INTO flatten_outbox ("table", step, state, lane, kind, route, keys, size)
  SELECT {place}, '', keys, cardinality(keys) FROM batches WHERE number > 0 RETURNING id::text
)
SELECT (SELECT keys FROM batches WHERE number = 0), ARRAY(SELECT id FROM later),
  sum(size)::bigint, sum(size * captured::int)::bigint, min(created_at)::text,
  extract(epoch FROM clock_timestamp() - min(created_at))::float
FROM flatten_claimed HAVING count(*) > 0

-- name: next_edits
DELETE FROM flatten_outbox WHERE id = {id:text} RETURNING keys
