-- name: work_mem
SELECT greatest(pg_size_bytes(current_setting('work_mem')), pg_size_bytes({least:text})) || 'B'
