-- name: nearest_rows
SELECT * FROM ({rows}) AS near ORDER BY {order} LIMIT {count:number}

-- name: first_rows
SELECT * FROM {table} WHERE gid = {gid} ORDER BY {order} FETCH FIRST {count:number} ROWS WITH TIES
