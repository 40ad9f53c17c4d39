-- name: failed_keys
(SELECT {parsed} FROM flatten_failure WHERE "table" = {label:text} AND step = {step:number} OFFSET 0)
