-- name: drop_trigger
DROP TRIGGER IF EXISTS {trigger} ON {table}

-- name: retired_function
CREATE OR REPLACE FUNCTION {function} RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'

-- name: drop_function
DROP FUNCTION IF EXISTS {function} CASCADE
