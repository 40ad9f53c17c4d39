from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models


class Migration(migrations.Migration):
    # Holding two of these tables at once could deadlock with a save.
    atomic = False

    dependencies = [("reports", "0015_grouped_tables")]

    operations = [
        migrations.CreateModel(
            name="SectionName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.TextField(editable=False, null=True)),
                (
                    "former_keys",
                    ArrayField(models.TextField(), db_default=[], default=list, editable=False),
                ),
                (
                    "team",
                    models.ForeignKey(
                        "reports.team", models.CASCADE, db_index=False, related_name="%(class)ss"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [GinIndex(fields=["former_keys"], name="reports_section_former_keys")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("team", "name"), name="reports_sectionname_unique_name"
                    ),
                    models.UniqueConstraint(
                        fields=("team", "key"), name="reports_sectionname_unique_key"
                    ),
                ],
            },
        ),
        migrations.AddField("exportlink", "labels", models.JSONField(db_default={}, default=dict)),
    ]
