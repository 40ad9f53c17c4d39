-- name: begin
-- A deferred constraint would fail at COMMIT, where no row can be blamed. Only the SELECT takes a
-- snapshot, so that sees all that the locks' last holders committed.
SET TRANSACTION ISOLATION LEVEL {isolation};
SET CONSTRAINTS ALL IMMEDIATE;
SET LOCAL lock_timeout = {lock_timeout:text};
{locks};
SELECT {assignments}

-- name: configure
-- For this transaction only, so nothing stays on a pooled connection.
SELECT {assignments}

-- name: current_settings
SELECT name, coalesce(current_setting(name, true), '') FROM unnest({names:texts}) AS name

-- name: try_lock
SELECT pg_try_advisory_xact_lock({lock:number})

-- name: clock
SELECT clock_timestamp()
