-- name: survey
-- Each queue is its step, state, lane and kind, whether a batch has claimed its first entry, and
-- whether a lease or a back-off in it has run out.
SELECT label, definition, paused, NOT pg_try_advisory_xact_lock_shared(hashtextextended(label, 0)),
  coalesce((
    SELECT due_at <= clock_timestamp() FROM flatten_failure
    WHERE "table" = label AND due_at IS NOT NULL ORDER BY due_at LIMIT 1
  ), false),
  coalesce(day < {today:text}::date, false),
  ARRAY(
    SELECT ARRAY[step, state, lane, kind, (was_claimed AND step < 3)::int, (state > 2 AND EXISTS (
      SELECT FROM flatten_outbox AS entry
      WHERE ("table", entry.step, entry.state) = (label, head.step, head.state) AND leased_until <= clock_timestamp()
    ))::int] FROM ({heads}) AS head
  )
FROM flatten_table
