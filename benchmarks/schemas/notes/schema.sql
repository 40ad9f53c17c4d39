-- name: load
INSERT INTO notes_other (text) SELECT 'Other ' || n FROM generate_series(1, {size}) AS n
