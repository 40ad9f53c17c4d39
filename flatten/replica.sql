-- name: rows_written
-- Also the age of the newest thing that a worker has written, which bounds a copy's lag.
SELECT coalesce(sum(written), 0),
  extract(epoch FROM clock_timestamp() - greatest(max(at), (SELECT max(worker_seen_at) FROM flatten_table)))
FROM flatten_tally WHERE "table" = {label:text}

-- name: replay_lag
-- What a standby knows by itself. NULL unless it is paused, cut off, or has not replayed all that
-- it has received. Aurora's readers replay nothing, and refuse these functions.
SELECT CASE
  WHEN NOT pg_is_in_recovery() OR to_regproc('aurora_version') IS NOT NULL THEN NULL
  WHEN pg_is_wal_replay_paused() OR pg_last_wal_receive_lsn() > pg_last_wal_replay_lsn()
    OR NOT EXISTS (SELECT FROM pg_stat_wal_receiver)
  THEN greatest(extract(epoch FROM clock_timestamp() - pg_last_xact_replay_timestamp())::float, 0)
END
