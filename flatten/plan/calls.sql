-- name: request
left(encode(sha256(convert_to({fingerprint:text} || ROW({values})::text, 'UTF8')), 'hex'), 32)

-- name: receipt
left(encode(sha256(convert_to({request} || ROW({value})::text, 'UTF8')), 'hex'), 32)

-- name: create_receipts
({columns}, by_column jsonb NOT NULL, PRIMARY KEY ({key}))

-- name: unless_kept
-- Under any column's name, so that renaming one calls nothing.
CASE WHEN strpos(kept.by_column::text, {receipt}) > 0 THEN NULL ELSE asked.{name} END AS {name}

-- name: inputs_of
SELECT found.* FROM ({wanted}) AS wanted, LATERAL (SELECT * FROM ({inputs}) AS every_row WHERE {same} OFFSET 0) AS found

-- name: positions
SELECT {source}, array_agg({position}) AS positions FROM ({wanted}) AS wanted GROUP BY {source}

-- name: at_positions
-- In this form the positions are hashed.
{same} AND (every_row.{position} IN (SELECT unnest(wanted.positions))) IS TRUE

-- name: stale
-- OFFSET 0 keeps each of these an index look-up that is done once, whatever the statistics say.
SELECT * FROM (
  SELECT {unless_kept}, inputs.*
  FROM ({inputs}) AS inputs
  CROSS JOIN LATERAL (SELECT {values} FROM {flat} AS stored WHERE {is_flat_row} OFFSET 0) AS flat
  CROSS JOIN LATERAL (SELECT {requests} OFFSET 0) AS asked
  LEFT JOIN LATERAL (SELECT by_column FROM {receipts} AS kept WHERE {is_receipt} OFFSET 0) AS kept ON true
  OFFSET 0
) AS compared WHERE {any_stale}
