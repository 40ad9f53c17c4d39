-- name: one_press_at_a_time
-- The second of two presses then sees what the first did.
SELECT pg_advisory_xact_lock({lock:number})
