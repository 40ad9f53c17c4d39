-- name: mark_alerted
-- A letter that a batch is working on is left for the next alert.
UPDATE flatten_failure SET alerted = true WHERE id = ANY (ARRAY(
  SELECT id FROM flatten_failure WHERE "table" = {label:text} AND dead_at IS NOT NULL AND NOT alerted
  FOR UPDATE SKIP LOCKED
))
RETURNING key, error, name
