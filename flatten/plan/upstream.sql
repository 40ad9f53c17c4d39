-- name: with_ctes
WITH {ctes}
SELECT * FROM ({query}) AS queried

-- name: keys_of_delta
-- As a trigger does, it leaves out the rows that come back the same in all that is read of them.
SELECT {key} FROM {delta} AS changed
GROUP BY 1, ROW({columns})::text COLLATE "C" HAVING sum(flatten_sign) <> 0

-- name: drained_table
-- With no WHERE in the stored branch, a join still looks its rows up by the table's indexes.
{stand_in} AS NOT MATERIALIZED (
  SELECT {columns}{python_columns} FROM (
    SELECT true AS flatten_is_stored, {columns} FROM {flat} AS stored {only_stored}
    UNION ALL
    SELECT false, {columns} FROM {delta} WHERE flatten_sign = 1 {only_coming}
  ) AS either
  WHERE NOT flatten_is_stored OR ({key}) NOT IN (SELECT {key} FROM {delta} WHERE flatten_sign = -1)
)
