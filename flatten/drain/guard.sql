-- name: lock_tables
-- All at the start, and without waiting: a batch can then never deadlock with a TRUNCATE or
-- a migration, which would make the writer the victim.
LOCK TABLE {sources} IN ACCESS SHARE MODE NOWAIT;
LOCK TABLE {flats} IN ROW EXCLUSIVE MODE NOWAIT
