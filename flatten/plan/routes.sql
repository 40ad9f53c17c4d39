-- name: hop
-- One step from a changed row's key towards the flat keys.
SELECT {carry} FROM {table} AS hop WHERE hop.{match} {matching}
