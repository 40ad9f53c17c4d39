import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0025_photos_and_report_links"),
    ]

    operations = [
        migrations.CreateModel(
            name="SubjectResult",
            fields=[
                (
                    "report",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="reports.flatreport",
                    ),
                ),
                (
                    "change",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=21, null=True),
                ),
                ("previous_day", models.DateField(blank=True, null=True)),
                (
                    "results",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.DecimalField(decimal_places=2, max_digits=21),
                        blank=True,
                        null=True,
                        size=None,
                    ),
                ),
                (
                    "verdicts",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BooleanField(null=True), blank=True, null=True, size=None
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
