-- One page of subjects, each with its latest result and how that compares with those before it.
WITH subjects AS (
  SELECT name,
    count(*) FILTER (WHERE in_range) AS visits,
    count(*) FILTER (WHERE in_range AND passed) AS passes,
    count(passed) FILTER (WHERE in_range) AS judged,
    (array_agg(id))[1] AS last_visit,
    coalesce((array_agg(id) FILTER (WHERE may_be_latest))[1], (array_agg(id))[1]) AS id
  FROM (
    SELECT name COLLATE "C", id, passed, in_range, may_be_latest
    FROM ({visits}) AS visits (name, day, id, passed, in_range, may_be_latest)
    ORDER BY 1, day DESC NULLS LAST, id DESC
  ) AS newest_first
  GROUP BY name
)
SELECT count(*) OVER (), count(*) FILTER (WHERE passed) OVER (),
  count(*) FILTER (WHERE NOT passed) OVER (), count(*) FILTER (WHERE change < 0) OVER (),
  id, last_visit, name, visits, passes, judged, change, previous_day, results, verdicts
FROM subjects
JOIN ({wanted}) AS wanted (id, passed, in_percent, result) USING (id)
LEFT JOIN ({compared}) AS compared (id, change, previous_day, results, verdicts) USING (id)
WHERE visits > 0 AND (change < 0 OR NOT %s)
ORDER BY {order}, name COLLATE "{collation}"
LIMIT %s OFFSET %s
