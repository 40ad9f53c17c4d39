-- name: read_inputs
SELECT {text}, {columns} FROM ({found}) AS found

-- name: store_results
-- A result whose inputs have changed meanwhile is dropped. That change brings its key here again.
WITH flatten_results AS MATERIALIZED (
  SELECT wanted.*, before.shown
  FROM (SELECT {parsed}, key, request, value FROM (VALUES {results}) AS result (key, request, value)) AS wanted,
    LATERAL (SELECT ROW({column})::text AS shown FROM {flat} AS flat WHERE {is_flat_row} OFFSET 0) AS before
  WHERE (({wanted_key}, wanted.request) IN (SELECT {key}, {request} FROM ({inputs}) AS every_row)) IS TRUE
), written AS (
  UPDATE {flat} AS flat SET {column} = wanted.value FROM flatten_results AS wanted WHERE {is_flat_row}
  RETURNING {wanted_key}, wanted.key, {receipt} AS receipt,
    ROW(flat.{column})::text COLLATE "C" <> wanted.shown AS is_changed
), kept AS (
  INSERT INTO {receipts} AS kept SELECT {key}, jsonb_build_object({name:text}, receipt) FROM written
  ON CONFLICT ({key}) DO UPDATE SET by_column = kept.by_column || excluded.by_column
)
SELECT key FROM written WHERE is_changed
