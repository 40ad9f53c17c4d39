-- One page of subjects, each with its latest result and those before it.
-- A series is a subject's reports that can be compared: of one kind, and all in percent or all in
-- points. It holds those that the filters leave out too, and `head` is the first that they keep.
WITH series AS (
  SELECT name, in_percent, is_result,
    count(*) FILTER (WHERE kept AND in_range) AS visits,
    count(*) FILTER (WHERE kept AND in_range AND passed) AS passes,
    count(passed) FILTER (WHERE kept AND in_range) AS judged,
    array_position(array_agg(kept), true) AS head,
    array_agg(id) AS ids, array_agg(day) AS days, array_agg(result) AS results,
    array_agg(passed) AS verdicts, array_agg(wanted) AS wanted
  FROM (
    SELECT name COLLATE "C", kind, in_percent, is_result, day, id, result, passed,
      kept, in_range, wanted
    FROM ({rows}) AS selected
      (name, kind, in_percent, is_result, day, id, result, passed, kept, in_range, wanted)
    ORDER BY 1, kind, in_percent, is_result, day DESC NULLS LAST, id DESC
  ) AS newest_first
  GROUP BY name, kind, in_percent, is_result
), subjects AS (
  SELECT DISTINCT ON (name) name, in_percent, wanted[head],
    (sum(visits) OVER subject)::bigint AS visits,
    (sum(passes) OVER subject)::bigint AS passes,
    (sum(judged) OVER subject)::bigint AS judged,
    first_value(ids[head]) OVER (subject ORDER BY days[head] DESC NULLS LAST, ids[head] DESC)
      AS last_visit,
    ids[head] AS latest,
    CASE WHEN is_result THEN results[head:head + {recent} - 1] END AS results,
    verdicts[head:head + {recent} - 1] AS verdicts,
    days[head + 1] AS previous_day,
    CASE WHEN is_result THEN results[head] - results[head + 1] END AS change
  FROM series WHERE head IS NOT NULL
  WINDOW subject AS (PARTITION BY name)
  ORDER BY name, is_result AND %s DESC, days[head] DESC NULLS LAST, ids[head] DESC
)
SELECT count(*) OVER (), count(*) FILTER (WHERE verdicts[1]) OVER (),
  count(*) FILTER (WHERE NOT verdicts[1]) OVER (), count(*) FILTER (WHERE change < 0) OVER (),
  latest, last_visit, name, visits, passes, judged, in_percent, results, verdicts, previous_day
FROM subjects
WHERE visits > 0 AND wanted AND (change < 0 OR NOT %s)
ORDER BY {order}, name COLLATE "{collation}"
LIMIT %s OFFSET %s
