-- name: some_reached
SELECT {text} FROM ({expansion}) AS expanded WHERE expanded.k0 IS NOT NULL LIMIT {limit:number}

-- name: next_reached
SELECT DISTINCT {key} FROM ({expansion}) AS expanded
WHERE expanded.k0 IS NOT NULL AND {after}
ORDER BY {names} LIMIT {limit:number}
