from datetime import UTC, datetime

from django.db import migrations, models
from django.db.models.functions import Coalesce

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def online(kind, name, definition, operation):
    """Built while people save. An interrupted attempt leaves an index, which the next drops."""
    drop = f"DROP INDEX CONCURRENTLY IF EXISTS {name}"
    create = f"CREATE {kind} CONCURRENTLY {name} ON reports_report {definition}"
    return migrations.RunSQL([drop, create], drop, state_operations=[operation])


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("reports", "0009_keys_and_percentages")]

    operations = [
        online(
            "INDEX",
            "reports_by_subject",
            "(subject_id)",
            migrations.AddIndex(
                "report", models.Index(fields=["subject"], name="reports_by_subject")
            ),
        ),
        online(
            "INDEX",
            "reports_deleted",
            "(deleted_at) WHERE deleted_at IS NOT NULL",
            migrations.AddIndex(
                "report",
                models.Index(
                    condition=models.Q(deleted_at__isnull=False),
                    fields=["deleted_at"],
                    name="reports_deleted",
                ),
            ),
        ),
        online(
            "UNIQUE INDEX",
            "reports_id_in_use",
            f"(team_id, external_id, coalesce(deleted_at, '{NEVER}'))",
            migrations.AddConstraint(
                "report",
                models.UniqueConstraint(
                    "team",
                    "external_id",
                    Coalesce("deleted_at", models.Value(NEVER)),
                    name="reports_id_in_use",
                ),
            ),
        ),
        migrations.RemoveConstraint("report", "reports_unique_id"),
    ]
