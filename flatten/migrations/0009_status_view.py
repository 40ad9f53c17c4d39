from django.db import migrations

from flatten.migrations._operations import on_postgresql

CREATE = """
    CREATE VIEW flatten_status AS
    SELECT label AS name, true AS behind, NULL::float AS lag_seconds, NULL::bigint AS retrying,
      NULL::bigint AS dead
    FROM flatten_table
"""


class Migration(migrations.Migration):
    """Only the view's columns are fixed here. Each migrate gives it its query."""

    dependencies = [("flatten", "0008_fail")]

    operations = [
        migrations.RunPython(
            on_postgresql(CREATE), on_postgresql("DROP VIEW IF EXISTS flatten_status")
        )
    ]
