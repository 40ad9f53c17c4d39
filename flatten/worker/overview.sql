-- name: overview
-- The second column changes with all else that `recheck` goes by, its waits included.
SELECT label,
  ROW(definition, shape, swapped, swapping_until > now(), repair_at, repair_at > now())::text,
  lagging,
  EXISTS (SELECT FROM flatten_failure WHERE "table" = label AND dead_at IS NOT NULL AND NOT alerted),
  NOT paused AND EXISTS (
    SELECT FROM flatten_verification
    WHERE "table" = label AND (running OR started_at <= now() - {verify_interval:text}::float * interval '1 second')
  )
FROM flatten_table
