-- name: begin
-- Each statement must see all that was committed before it, whatever the host's default is.
-- A deferred constraint would fail at COMMIT, where no row can be blamed.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
SET CONSTRAINTS ALL IMMEDIATE;
SELECT {assignments}

-- name: configure
-- For this transaction only, so nothing stays on a pooled connection.
SELECT {assignments}

-- name: current_settings
SELECT name, current_setting(name) FROM unnest({names:texts}) AS name

-- name: try_lock
SELECT pg_try_advisory_xact_lock({lock:number})

-- name: clock
SELECT clock_timestamp()
