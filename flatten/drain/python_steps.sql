-- name: is_signalled
(SELECT signalled FROM flatten_table WHERE label = {label:text})

-- name: stale_calls
-- The keys that need a call. So does one whose last call failed, to be tried again or cleared.
WITH flatten_wanted AS MATERIALIZED ({wanted}), forgotten AS (
  DELETE FROM {receipts} AS wanted WHERE {is_wanted} AND NOT EXISTS (SELECT FROM {flat} AS flat WHERE {is_flat_row} OFFSET 0)
)
SELECT {text} FROM ({stale}) AS found
UNION ALL
SELECT key COLLATE "C" FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number}
  AND key = ANY (ARRAY(SELECT {text} COLLATE "default" FROM flatten_wanted AS found))
