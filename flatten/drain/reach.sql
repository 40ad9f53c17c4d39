-- name: keys_of_route
array_agg(key) FILTER (WHERE route = {route:text}) AS r{number:number}

-- name: own_keys
SELECT key COLLATE "C" AS key FROM unnest({keys}) AS key WHERE key IS NOT NULL

-- name: found_keys
-- OFFSET 0 has a route without entries skipped, and not scanned for nothing.
(SELECT {text} AS key FROM ({found}) AS found WHERE found.k0 IS NOT NULL AND {keys} IS NOT NULL OFFSET 0)

-- name: keys_reached
SELECT reached.key
FROM (SELECT {arrays} FROM ({entries}) AS entry LEFT JOIN unnest(keys) AS key ON true) AS given,
  LATERAL ({reached}) AS reached
