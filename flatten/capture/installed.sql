-- name: installed
SELECT definition, paused, signalled FROM flatten_table WHERE label = {label:text}

-- name: share_definition
-- The definition is read in a second statement, whose snapshot comes after the lock.
-- A test drains inside the transaction that wrote, whose triggers must then forget their last entry.
SELECT set_config('flatten.is_held', pg_try_advisory_xact_lock_shared({lock:number})::text, true), set_config({last_entry:text}, '', true);
SELECT current_setting('flatten.is_held')::boolean, coalesce(definition, ''), paused, signalled
FROM (SELECT) AS one LEFT JOIN flatten_table ON label = {label:text}

-- name: exclude_batches
-- Waits for the table's running batches, and holds back new ones. Writers are not affected.
SELECT pg_advisory_xact_lock({lock:number})
