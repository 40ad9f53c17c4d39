-- name: look_up
-- OFFSET 0 keeps this an index look-up, whatever the statistics say.
SELECT * FROM ({rows}) AS every_row WHERE {same} OFFSET 0

-- name: differences
-- The wanted keys whose stored row is not the computed one.
SELECT {wanted_as_w}, stored.k0 IS NOT NULL AS is_stored, computed.*
FROM ({wanted}) AS wanted
LEFT JOIN LATERAL ({computed}) AS computed ON true
LEFT JOIN LATERAL ({stored}) AS stored ON true
WHERE CASE WHEN stored.k0 IS NULL THEN computed.k0 IS NOT NULL
           WHEN computed.k0 IS NULL THEN true
           ELSE {comparison} END

-- name: other_bytes
-- Not `<>`, which finds no difference between 'alice' and 'Alice' under some collations, and does
-- not exist for json. At worst this rewrites a row that was right.
computed *<> stored

-- name: other_text
-- Slower, but never reports drift in a row that is right.
computed *<> stored AND computed::text COLLATE "C" <> stored::text

-- name: refresh
-- Make the flat rows of some keys right, and count those that had to be written.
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
SELECT count(*) FROM different

-- name: always
true
