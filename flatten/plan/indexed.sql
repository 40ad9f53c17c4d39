-- name: is_long
-- An entry of an index holds 2,700 bytes, and an array or JSON takes up to four times its text.
octet_length({value}::text) > 500

-- name: extreme_gone
SELECT gid, {extreme} AS {column} FROM flatten_signed WHERE sign = -1 GROUP BY gid

-- name: inputs_of_group
{inputs} AS input WHERE input.gid = flatten_m.gid AND {stays}

-- name: first_in_index
(SELECT {function}({value}) FROM (
  SELECT {value} FROM {rows} AND {sorted_by} IS NOT NULL ORDER BY {sorted_by} {direction} LIMIT 1
) AS first)

-- name: with_long_values
-- The more rows tie, the sooner one is found. The order asks for the index, and coalesce() keeps
-- the planner from expecting so few rows that it would sooner fetch them all and sort.
CASE WHEN (SELECT true FROM {rows} AND coalesce({value} = {figure}, false) ORDER BY {sorted_by} LIMIT 1) THEN {figure}
  ELSE {of_two}({others}, (SELECT {function}({value}) FROM {rows})) END

-- name: values_moved
-- The values that have no stored row beyond those of the change itself. With `=` in place of
-- BETWEEN the order would be no reason to use the index, and a common value would invite a scan.
SELECT gid, sum(CASE WHEN n > 0 THEN 1 ELSE -1 END) AS {column} FROM (
  SELECT gid, {value}, sum(sign) AS n FROM flatten_signed WHERE {value} IS NOT NULL
  GROUP BY gid, {value} HAVING sum(sign) <> 0 OFFSET 0
) AS changed
WHERE NOT EXISTS (
  SELECT FROM {inputs} AS input
  WHERE input.gid = changed.gid AND {index} BETWEEN {wanted} AND {wanted}
    AND coalesce({value} = changed.{value}, false)
  ORDER BY {index} OFFSET greatest({own}, 0)
)
GROUP BY gid
