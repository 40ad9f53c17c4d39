-- name: changed_rows
SELECT EXISTS (SELECT FROM {flat} AS flat WHERE {is_flat_row} OFFSET 0), {names}
FROM (SELECT {parsed} FROM unnest({keys:texts}) AS key) AS wanted ORDER BY {names}
