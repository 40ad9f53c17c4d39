-- Made-up reports for one team, with a subject, a pass mark, 5 sections and 2 tags each. They are
-- of two kinds. One in fifty has a critical section, and as many are incomplete.
-- One in five has a follow-up, and a tenth of those are open. Each subject has its audit scheduled.
-- Takes `team`, `reports` and `member`.
SELECT setseed(0);

INSERT INTO reports_author (team_id, name)
SELECT %(team)s, 'Author ' || n FROM generate_series(0, 199) AS n;

INSERT INTO reports_subject (team_id, name)
SELECT %(team)s, 'Site ' || n FROM generate_series(0, 1998) AS n;

INSERT INTO reports_tag (team_id, name)
SELECT %(team)s, 'kind ' || n FROM generate_series(0, 28) AS n
UNION ALL
SELECT %(team)s, 'region ' || n FROM generate_series(0, 10) AS n;

INSERT INTO reports_sectionname (team_id, name)
SELECT %(team)s, unnest(ARRAY['Hygiene', 'Storage', 'Equipment', 'Records', 'Training']);

INSERT INTO reports_template (team_id, name) VALUES (%(team)s, 'Audit'), (%(team)s, 'Drill');

ANALYZE reports_author, reports_subject, reports_tag;

INSERT INTO reports_report (
    team_id, external_id, title, author_id, subject_id, template_id, pass_mark, published_on
)
SELECT
    %(team)s,
    'R-' || n,
    (ARRAY['Kitchen inspection', 'Café audit', 'Warehouse safety walk', '東京都の工場点検'])[1 + mod(n, 4)]
        || ', site ' || left(md5(n::text), 8)
        || CASE WHEN mod(n, 9973) = 0 THEN ' (zeppelin hangar)' ELSE '' END,
    author.id,
    subject.id,
    template.id,
    45,
    CASE WHEN mod(n, 19) > 0 THEN date '2022-01-01' + floor(random() * 1461)::int END
FROM generate_series(1, %(reports)s) AS n
JOIN reports_author AS author ON author.team_id = %(team)s AND author.name = 'Author ' || mod(n, 200)
JOIN reports_subject AS subject
    ON subject.team_id = %(team)s AND subject.name = 'Site ' || mod(n, 1999)
JOIN reports_template AS template
    ON template.team_id = %(team)s AND (template.name = 'Drill') = (mod(n, 3) = 0)
ORDER BY n;

ANALYZE reports_report;

INSERT INTO reports_report_tags (report_id, tag_id)
SELECT report.id, tag.id
FROM reports_report AS report
CROSS JOIN unnest(ARRAY['kind ' || mod(report.id, 29), 'region ' || mod(report.id, 11)]) AS wanted
JOIN reports_tag AS tag ON tag.team_id = %(team)s AND tag.name = wanted
WHERE report.team_id = %(team)s;

INSERT INTO reports_section (report_id, position, name, score, max_score, notes, critical, required)
SELECT
    report.id,
    section.position,
    section.name,
    CASE WHEN random() < 0.98 THEN round((random() * 10)::numeric, 2) END,
    10,
    CASE WHEN random() < 0.2 THEN 'Needs a second look next month.' ELSE '' END,
    section.name = 'Storage' AND mod(report.id, 50) = 0,
    section.name = 'Hygiene'
FROM reports_report AS report
CROSS JOIN unnest(ARRAY['Hygiene', 'Storage', 'Equipment', 'Records', 'Training'])
    WITH ORDINALITY AS section (name, position)
WHERE report.team_id = %(team)s
ORDER BY report.id, section.position;

INSERT INTO reports_followup (
    team_id, report_id, section_name, task, assignee_id, made_by, made_on, due_on,
    closed_by, closed_on, note, in_trash
)
SELECT team_id, id, 'Storage', 'Clear the shelves.', CASE WHEN mod(id, 3) = 0 THEN %(member)s::bigint END,
    '', day, day + 14, '', CASE WHEN mod(id, 50) > 0 THEN day + mod(id, 21)::int END, '', false
FROM reports_report, LATERAL (SELECT current_date - mod(id, 365)::int AS day) AS made
WHERE team_id = %(team)s AND mod(id, 5) = 0;

WITH schedule AS (
    INSERT INTO reports_schedule (template_id, days)
    SELECT id, 400 FROM reports_template WHERE team_id = %(team)s AND name = 'Audit'
    RETURNING id
)
INSERT INTO reports_scheduledsubject (schedule_id, subject_id, since)
SELECT schedule.id, subject.id, current_date
FROM schedule, reports_subject AS subject WHERE team_id = %(team)s;

ANALYZE;
