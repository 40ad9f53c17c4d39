-- name: variance
-- By PostgreSQL's own steps for exact numbers, which decide the digits that it gives.
(SELECT CASE WHEN pairs > 0 THEN CASE WHEN spread > 0 THEN spread / pairs ELSE 0 END END
FROM (SELECT {n} * {squares} - {total} * {total}, {n} * ({n} - {less:number})) AS terms (spread, pairs))

-- name: root_of_variance
-- It has the places of the variance. sqrt() is given so many more that rounding twice does no harm.
(SELECT round(sqrt(round(v, scale(v) + length(v::text) + 2)), scale(v)) FROM (SELECT {variance} OFFSET 0) AS variance (v))
