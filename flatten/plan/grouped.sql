-- name: inputs
SELECT {distinct}{columns}
FROM (
{selection}
) AS selected{order}

-- name: selection_in_range
-- OFFSET 0 computes a grouping column once, though it is both stored and hashed.
SELECT * FROM ({selection}) AS selected WHERE {within} OFFSET 0

-- name: inputs_hashed_by_group
-- No statistics can turn a full join into a nested loop.
WITH flatten_unhashed AS MATERIALIZED (
{inputs}
)
SELECT {columns} FROM flatten_unhashed AS input FULL JOIN (
  SELECT gid AS text, {key} AS gid FROM flatten_unhashed GROUP BY 1 OFFSET 0
) AS hashed ON hashed.text = input.gid OFFSET 0

-- name: group_text
json_build_array({values})::text COLLATE "C"

-- name: group_key
-- Made of the group's values alone, so that it survives rebuilds.
encode(substr(sha256(convert_to({text}, 'UTF8')), 1, 16), 'hex')::uuid

-- name: changes
-- What some signed inputs add to each group's figures.
SELECT {groups}, sum(sign) AS n{figures}
FROM ({signed}) AS signed
GROUP BY {groups}

-- name: totals_of_all
SELECT {gid} AS gid, coalesce(sum(sign), 0) AS n{figures}
FROM ({signed}) AS signed

-- name: from_totals
SELECT flatten_t.gid AS k0{values}
FROM {totals} AS flatten_t
{joins}
WHERE {is_shown}

-- name: reused_groups
CROSS JOIN LATERAL (SELECT {values}) AS flatten_g

-- name: recount_each
LEFT JOIN LATERAL (
  SELECT {aggregates} FROM {inputs} AS flatten_i WHERE flatten_i.gid = flatten_t.gid AND ({inexact})
) AS flatten_r ON true

-- name: recount_together
LEFT JOIN (
  SELECT gid, {aggregates} FROM {inputs} AS flatten_i
  WHERE gid IN (SELECT gid FROM {totals} AS flatten_t WHERE {inexact})
    AND EXISTS (SELECT FROM {totals} AS flatten_t WHERE {inexact})
  GROUP BY gid
) AS flatten_r USING (gid)

-- name: from_sources
WITH flatten_inputs AS MATERIALIZED (
{inputs}
), flatten_totals AS MATERIALIZED (
{totals}
)
{rows}

-- name: create_inputs
AS SELECT * FROM ({rows}) AS inputs WITH NO DATA;
ALTER TABLE {table} ADD PRIMARY KEY ({identity});
{indexes}

-- name: create_totals
-- Room on each page lets a group's row be rewritten in place.
WITH (fillfactor = 70) AS {rows} WITH NO DATA;
ALTER TABLE {table} ADD PRIMARY KEY (gid)
