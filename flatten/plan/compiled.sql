-- name: rows
-- Every flat row as its definition gives it, in the flat table's own types.
SELECT {columns}
FROM (
{selection}
) AS selected
