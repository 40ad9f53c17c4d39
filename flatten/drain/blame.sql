-- name: witnesses
SELECT key FROM (SELECT {text} AS key FROM ({page}) AS page) AS candidate
WHERE NOT EXISTS (
  SELECT FROM flatten_failure AS failure
  WHERE "table" = {label:text} AND step = {step:number} AND failure.key = candidate.key COLLATE "default"
)
