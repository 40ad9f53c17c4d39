-- name: primary_key
SELECT conname::text, attname::text FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
WHERE conrelid = {table:text}::regclass AND contype = 'p'

-- name: add_primary_key
ALTER TABLE {table} {dropped}ADD PRIMARY KEY ({key})
