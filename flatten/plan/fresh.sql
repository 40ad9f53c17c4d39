-- name: pending_keys
SELECT {parsed} FROM {function}({digest:text}, {among:texts}) AS key

-- name: fresh_rows
-- Stored rows where nothing is pending, computed rows for the rest. The stored branch has no
-- WHERE of its own, so that the planner treats it as the table itself and keeps its indexes.
SELECT {named} FROM (
  SELECT {columns}, true FROM {flat}
  UNION ALL
  SELECT *, false FROM ({rows}) AS computed WHERE {is_pending}
) AS either ({names}, is_stored)
WHERE (NOT is_stored OR ({key}) NOT IN ({pending})) AND flatten_may_read({tables:texts})
