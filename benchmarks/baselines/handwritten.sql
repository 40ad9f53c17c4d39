-- name: grouped
-- One pass over each relation, for many reports.
SELECT report.id, report.team_id, report.published_on,
  coalesce(section.count, 0), section.total,
  report.external_id, report.title, author.name, coalesce(tag.names, '{}'),
  coalesce(section.names, '{}'), coalesce(section.scores, '{}'),
  coalesce(section.maximums, '{}'), coalesce(section.notes, '{}'), {search_text},
  subject.name, {result}
FROM reports_report AS report
JOIN reports_author AS author ON author.id = report.author_id
LEFT JOIN reports_subject AS subject ON subject.id = report.subject_id
LEFT JOIN (
  SELECT report_id, count(*), sum(score) AS total, array_agg(name) AS names,
    array_agg(score) AS scores, array_agg(max_score) AS maximums, array_agg(notes) AS notes,
    array_agg(name) FILTER (WHERE critical AND score < max_score) AS failed,
    array_agg(name) FILTER (WHERE required AND score IS NULL AND answer = '') AS unanswered,
    CASE WHEN count(score) = count(score + max_score)
      THEN sum(max_score) FILTER (WHERE score IS NOT NULL) END AS maximum
  FROM (SELECT * FROM reports_section WHERE report_id {keys} ORDER BY report_id, position, id) AS s
  GROUP BY report_id
) AS section ON section.report_id = report.id
LEFT JOIN (
  SELECT report_id, array_agg(name ORDER BY name) AS names
  FROM reports_report_tags JOIN reports_tag ON reports_tag.id = tag_id
  WHERE report_id {keys} GROUP BY report_id
) AS tag ON tag.report_id = report.id
WHERE report.id {keys} AND report.deleted_at IS NULL

-- name: lateral
-- One look-up in each relation for each report.
SELECT report.id, report.team_id, report.published_on, section.count, section.total,
  report.external_id, report.title, author.name, coalesce(tag.names, '{}'),
  coalesce(section.names, '{}'), coalesce(section.scores, '{}'),
  coalesce(section.maximums, '{}'), coalesce(section.notes, '{}'), {search_text},
  subject.name, {result}
FROM reports_report AS report
JOIN reports_author AS author ON author.id = report.author_id
LEFT JOIN reports_subject AS subject ON subject.id = report.subject_id
CROSS JOIN LATERAL (
  SELECT count(*), sum(score) AS total, array_agg(name) AS names,
    array_agg(score) AS scores, array_agg(max_score) AS maximums, array_agg(notes) AS notes,
    array_agg(name) FILTER (WHERE critical AND score < max_score) AS failed,
    array_agg(name) FILTER (WHERE required AND score IS NULL AND answer = '') AS unanswered,
    CASE WHEN count(score) = count(score + max_score)
      THEN sum(max_score) FILTER (WHERE score IS NOT NULL) END AS maximum
  FROM (SELECT * FROM reports_section WHERE report_id = report.id ORDER BY position, id) AS s
) AS section
CROSS JOIN LATERAL (
  SELECT array_agg(name ORDER BY name) AS names
  FROM reports_report_tags JOIN reports_tag ON reports_tag.id = tag_id
  WHERE report_id = report.id
) AS tag
WHERE report.id {keys} AND report.deleted_at IS NULL

-- name: result
report.pass_mark, section.maximum, round(100 * section.total / nullif(section.maximum, 0), 2),
CASE WHEN section.failed IS NOT NULL THEN false WHEN section.unanswered IS NULL
  THEN round(100 * section.total / nullif(section.maximum, 0), 2) >= report.pass_mark END,
section.failed IS NULL AND section.unanswered IS NOT NULL,
coalesce(section.failed, '{}'), coalesce(section.unanswered, '{}'), report.template_id

-- name: search_text
-- Text that is all ASCII has nothing to fold but its case.
regexp_replace(
  CASE WHEN octet_length({lines}) = length({lines}) THEN upper({lines} COLLATE "C")
  ELSE upper(unaccent(normalize({lines}, NFKC)) COLLATE "und-x-icu") COLLATE "C" END,
  '\s\s+|[\t-\r]', ' ', 'g'
)

-- name: lines
concat(
  report.title, chr(1), report.external_id, chr(1), author.name, chr(1), subject.name || chr(1),
  array_to_string(tag.names, chr(1)), chr(1), array_to_string(section.names, chr(1)), chr(1),
  array_to_string(section.notes, chr(1)), chr(1), report.comment
)
