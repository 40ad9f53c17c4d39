-- name: inputs_of_windows
SELECT {columns}
FROM (
{selection}
) AS selected

-- name: of_windows
SELECT {columns}
FROM {rows}
WHERE {condition}

-- name: with_windows
{inputs} JOIN (SELECT * FROM {windows} AS kept WHERE {within}) AS kept USING ({key}, gid)

-- name: create_ordered_inputs
AS SELECT * FROM ({rows}) AS inputs WITH NO DATA;
ALTER TABLE {table} {constraints};
CREATE INDEX ON {table} ({order})

-- name: create_changes
-- A row with nothing but a partition asks for all of it.
AS SELECT {columns} FROM {inputs} WITH NO DATA;
ALTER TABLE {table} REPLICA IDENTITY FULL;
CREATE INDEX ON {table} (gid)

-- name: create_windows
-- A row that moves is in two partitions, until both have been computed again.
AS SELECT {key}, gid{windows} FROM {inputs} WITH NO DATA;
ALTER TABLE {table} ADD PRIMARY KEY ({key}, gid)
