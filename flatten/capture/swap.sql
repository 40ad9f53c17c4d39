-- name: exclude_vacuum
-- Autovacuum gives way only to a lock that has waited a second. Writers do not wait for this one.
LOCK TABLE {tables} IN SHARE UPDATE EXCLUSIVE MODE

-- name: exclude_writers
-- When this returns, every transaction that ran the old triggers has ended.
LOCK TABLE {tables} IN SHARE ROW EXCLUSIVE MODE
