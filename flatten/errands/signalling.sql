-- name: changed_rows
SELECT key, EXISTS (SELECT FROM {flat} AS flat WHERE {is_flat_row} OFFSET 0), {names}
FROM (SELECT key, {parsed} FROM unnest({keys:texts}) AS key) AS wanted ORDER BY {names}
