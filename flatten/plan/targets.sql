-- name: failed_keys
(SELECT {parsed} FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number} OFFSET 0)

-- name: source_keys
SELECT key, {text} FROM unnest({keys:texts}) AS key, LATERAL (SELECT {parsed}) AS source
