"""Gives stored reports their template, which earlier versions did not record.

That is known only of a report that was made in the form, and whose sections are those of exactly
one of its team's templates, by name and in order. Every other report has no template.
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
    )
    UPDATE reports_report AS report SET template_id = unmistakable.id
    FROM unmistakable
    WHERE report.team_id = unmistakable.team_id AND report.template_id IS NULL
      AND report.id IN (
          SELECT report_id FROM reports_revision WHERE via = 'form' AND differences IS NULL
      )
      AND names = ARRAY(SELECT name FROM reports_section WHERE report_id = report.id ORDER BY position, id)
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
