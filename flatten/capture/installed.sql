-- name: installed
SELECT definition, paused, signalled FROM flatten_table WHERE label = {label:text}

-- name: share_definition
-- A test drains inside the transaction that wrote, whose triggers must then forget their last entry.
SELECT pg_try_advisory_xact_lock_shared({lock:number}) FROM set_config({last_entry:text}, '', true)

-- name: exclude_batches
-- Waits for the table's running batches, and holds back new ones. Writers are not affected.
SELECT pg_advisory_xact_lock({lock:number})
