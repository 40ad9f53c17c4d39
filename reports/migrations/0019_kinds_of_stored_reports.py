"""Gives stored reports their template, which earlier versions did not record.

That is known only of a report that was made in the form, and whose sections are those of exactly
one of its team's templates, by name and in order. Any other report may yet have come from a
template with which it shares a section. Its subject's reports then do not get that template, or
a result would be compared across the doubtful one, with one that was not the last.
"""

from django.contrib.postgres.operations import AddIndexConcurrently, RemoveIndexConcurrently
from django.db import migrations, models

FIND_TEMPLATES = """
    WITH outlines AS (
        SELECT template.id, team_id, array_agg(section.name ORDER BY position, section.id) AS names
        FROM reports_template AS template
        JOIN reports_templatesection AS section ON template_id = template.id
        GROUP BY template.id
    ), unmistakable AS (
        SELECT min(id) AS id, team_id, names FROM outlines
        GROUP BY team_id, names HAVING count(*) = 1
    ), stored AS (
        SELECT report.id, team_id, subject_id,
            array_agg(section.name ORDER BY position, section.id) AS names,
            report.id IN (
                SELECT report_id FROM reports_revision WHERE via = 'form' AND differences IS NULL
            ) AS typed
        FROM reports_report AS report JOIN reports_section AS section ON report_id = report.id
        WHERE team_id IN (SELECT team_id FROM unmistakable)
        GROUP BY report.id
    ), matched AS (
        SELECT stored.*, unmistakable.id AS template_id FROM stored
        LEFT JOIN unmistakable
          ON typed AND (stored.team_id, stored.names) = (unmistakable.team_id, unmistakable.names)
    ), doubts AS (
        SELECT DISTINCT subject_id, unmistakable.id AS template_id FROM matched
        JOIN unmistakable USING (team_id)
        WHERE template_id IS NULL AND matched.names && unmistakable.names
    )
    UPDATE reports_report AS report SET template_id = matched.template_id
    FROM matched
    WHERE report.id = matched.id AND report.template_id IS NULL AND matched.template_id IS NOT NULL
      AND NOT EXISTS (
          SELECT FROM doubts
          WHERE (subject_id, template_id) = (matched.subject_id, matched.template_id)
      )
"""


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("reports", "0018_checklists_comments_and_kinds")]

    operations = [
        migrations.RunSQL(FIND_TEMPLATES, migrations.RunSQL.noop),
        # An interrupted attempt leaves an index behind.
        migrations.RunSQL(
            "DROP INDEX CONCURRENTLY IF EXISTS reports_visits", migrations.RunSQL.noop
        ),
        AddIndexConcurrently(
            "report",
            models.Index(fields=["subject", "template", "published_on"], name="reports_visits"),
        ),
        RemoveIndexConcurrently("report", "reports_by_subject"),
    ]
