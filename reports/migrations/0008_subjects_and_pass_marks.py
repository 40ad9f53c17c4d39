from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models


def pass_mark():
    return models.DecimalField(
        blank=True,
        decimal_places=2,
        help_text="The lowest percentage that passes.",
        max_digits=5,
        null=True,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
    )


class Migration(migrations.Migration):
    dependencies = [("reports", "0007_remember_earlier_choices")]

    operations = [
        migrations.CreateModel(
            name="Subject",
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
                "indexes": [GinIndex(fields=["former_keys"], name="reports_subject_former_keys")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("team", "name"), name="reports_subject_unique_name"
                    ),
                    models.UniqueConstraint(
                        fields=("team", "key"), name="reports_subject_unique_key"
                    ),
                ],
            },
        ),
        migrations.AddField("template", "pass_mark", pass_mark()),
        migrations.AddField("report", "pass_mark", pass_mark()),
        migrations.AddField(
            "report", "deleted_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddField(
            "report",
            "subject",
            models.ForeignKey(
                "reports.subject",
                models.RESTRICT,
                blank=True,
                db_index=False,
                null=True,
                related_name="reports",
            ),
        ),
    ]
