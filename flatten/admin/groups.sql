-- name: has_inputs
SELECT to_regclass({table:text}) IS NOT NULL

-- name: rows_of_failing_groups
SELECT DISTINCT gid, k0 FROM {inputs} WHERE gid IN (
  SELECT key::uuid FROM flatten_failure WHERE "table" = {label:text} AND step <> {rows:number}
)

-- name: groups_made_of
-- The failing groups all of whose source rows are among flatten_sources.
(SELECT gid::text FROM ({members}) AS members LEFT JOIN flatten_sources AS among (k0) USING (k0)
GROUP BY gid HAVING bool_and(among.k0 IS NOT NULL))

-- name: first_members
SELECT gid::text, (array_agg(k0::text ORDER BY k0))[1:{limit:number}], count(*)
FROM ({members}) AS members WHERE gid::text = ANY ({keys:texts}) GROUP BY gid
