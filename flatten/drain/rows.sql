-- name: look_up
-- OFFSET 0 keeps this an index look-up, whatever the statistics say.
SELECT * FROM ({rows}) AS every_row WHERE {same} OFFSET 0

-- name: look_up_each
SELECT found.* FROM ({wanted}) AS wanted, LATERAL ({rows}) AS found

-- name: in_range
SELECT * FROM ({rows}) AS every_row WHERE {within}

-- name: unedited
SELECT * FROM ({rows}) AS found WHERE {key} NOT IN ({edited})

-- name: stored_inputs
SELECT ctid AS place, input AS whole, input.* FROM {inputs} AS input

-- name: differences
-- The wanted keys whose stored row is not the computed one.
SELECT {wanted_as_w}, stored.k0 IS NOT NULL AS is_stored, computed.*
FROM ({wanted}) AS wanted
LEFT JOIN LATERAL ({computed}) AS computed ON true
LEFT JOIN LATERAL ({stored}) AS stored ON true
WHERE CASE WHEN stored.k0 IS NULL THEN computed.k0 IS NOT NULL
           WHEN computed.k0 IS NULL THEN true
           ELSE {comparison} END

-- name: side_by_side
-- The same for two sets of rows. No statistics can turn a full join into a nested loop.
SELECT {wanted_as_w}, stored.k0 IS NOT NULL AS is_stored, computed.*
FROM ({computed}) AS computed FULL JOIN ({stored}) AS stored ON {same}
WHERE CASE WHEN stored.k0 IS NULL OR computed.k0 IS NULL THEN true ELSE {comparison} END

-- name: other_bytes
-- Not `<>`, which finds no difference between 'alice' and 'Alice' under some collations, and does
-- not exist for json. At worst this rewrites a row that was right.
computed *<> {stored}

-- name: other_text
-- Slower, but never reports drift in a row that is right.
computed *<> {stored} AND computed::text COLLATE "C" <> {stored}::text

-- name: other_value
-- A running sum keeps the decimal places of values that have left it.
computed IS DISTINCT FROM {stored}

-- name: always
({stored}).k0 IS NOT NULL

-- name: refresh
-- Make some rows right, and count those that had to be written.
WITH different AS MATERIALIZED (
{differences}
), removed AS (
  DELETE FROM {flat} AS flat WHERE {is_gone}
), added AS (
  {insert} WHERE NOT is_stored
), changed AS (
  {insert} WHERE is_stored AND k0 IS NOT NULL
  ON CONFLICT {update}
)
SELECT count(*), NULL, {changed} FROM different

-- name: fill
WITH added AS ({insert} RETURNING {key}) SELECT count(*), NULL, {changed} FROM added

-- name: rewrite_inputs
-- The new inputs wait for the count of the old ones, whose keys they may reuse.
different AS MATERIALIZED (
{differences}
), gone AS (
  DELETE FROM {inputs} WHERE ctid = ANY (ARRAY(SELECT place FROM different WHERE is_stored)) RETURNING *
), come AS (
  INSERT INTO {inputs} SELECT {columns} FROM different WHERE k0 IS NOT NULL AND (SELECT count(*) FROM gone) >= 0
  RETURNING *
), flatten_signed AS NOT MATERIALIZED (SELECT 1 AS sign, * FROM come UNION ALL SELECT -1, * FROM gone),
written AS (SELECT DISTINCT {key} FROM different)

-- name: fill_inputs
written AS ({insert} RETURNING *), flatten_signed AS NOT MATERIALIZED (SELECT 1 AS sign, * FROM written)
