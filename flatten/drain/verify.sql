-- name: unexcused
-- The keys for which nothing is pending, retrying or dead.
({listed}) EXCEPT ({pending}) EXCEPT ({failing})

-- name: among_keys
SELECT * FROM ({keys}) AS listed WHERE (({key}) IN ({among})) IS TRUE

-- name: failing
ARRAY(SELECT key FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number} AND key = ANY ({keys:texts}))

-- name: queued
ARRAY(SELECT unnest(keys) FROM flatten_outbox WHERE "table" = {label:text} AND step = {step:number})

-- name: drift
SELECT {text} FROM ({differences}) AS different ORDER BY {order}

-- name: behind_changes
-- The partitions, or the rows, whose inputs are ahead of them.
SELECT {key} FROM {changes} UNION ALL ({queued})
UNION ALL SELECT * FROM ({listed}) AS listed WHERE EXISTS (SELECT FROM flatten_outbox WHERE "table" = {label:text} AND route = '*')
