-- name: is_rebuilding
SELECT EXISTS (
  SELECT FROM generate_series(0, {last_step:number}) AS steps (step), LATERAL (
    SELECT FROM flatten_outbox
    WHERE "table" = {label:text} AND step = steps.step AND lane = ANY ({lanes:texts}::smallint[]) LIMIT 1
  ) AS running
) OR EXISTS (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND step = 0 AND lane = {pieces:number} AND route = '')

-- name: bound
SELECT {text} FROM ({nth}) AS nth

-- name: count_keys
SELECT count(*) FROM ({keys}) AS listed

-- name: enqueue_ranges
-- To be claimed in the keys' order.
INSERT INTO flatten_outbox ("table", step, lane, route, after, keys, size, created_at)
SELECT {label:text}, {step:number}, {lane:number}, '*', after, array_remove(ARRAY[until], NULL), size,
  {created_at:text}::timestamptz + number * interval '1 microsecond'
FROM (VALUES {ranges}) AS listed (number, after, until, size)

-- name: estimate_rows
SELECT CASE WHEN reltuples > 0 THEN reltuples::bigint ELSE (
  SELECT count(*) FROM (SELECT FROM {source} LIMIT 10000000) AS counted
) END FROM pg_class WHERE oid = {source:text}::regclass

-- name: is_busy
-- Whether any worker has lately drained a change from a writer.
SELECT EXISTS (
  SELECT FROM flatten_tally WHERE span = 0 AND at > statement_timestamp() - {seconds:number} * interval '1 second' AND changes > 0
)

-- name: raise_work_mem
SELECT set_config('work_mem', {least:text}, true) WHERE pg_size_bytes(current_setting('work_mem')) < pg_size_bytes({least:text})
