import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0014_mending_in_history"),
    ]

    operations = [
        migrations.CreateModel(
            name="MonthlyAuthors",
            fields=[
                ("month", models.DateField(blank=True, null=True)),
                ("standing", models.SmallIntegerField(blank=True, null=True)),
                ("reports", models.BigIntegerField(blank=True, null=True)),
                (
                    "results",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=30, null=True),
                ),
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                ("author_name", models.TextField(blank=True, null=True)),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="reports.team",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "monthly authors",
            },
        ),
        migrations.CreateModel(
            name="MonthlyResults",
            fields=[
                ("month", models.DateField(blank=True, null=True)),
                ("standing", models.SmallIntegerField(blank=True, null=True)),
                ("reports", models.BigIntegerField(blank=True, null=True)),
                (
                    "results",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=30, null=True),
                ),
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                (
                    "band",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=15, null=True),
                ),
                (
                    "pass_mark",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=5, null=True),
                ),
                (
                    "lowest",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=20, null=True),
                ),
                (
                    "highest",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=20, null=True),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="reports.team",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "monthly results",
            },
        ),
        migrations.CreateModel(
            name="MonthlySections",
            fields=[
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                ("month", models.DateField(blank=True, null=True)),
                ("name", models.TextField(blank=True, null=True)),
                ("lost", models.BooleanField(blank=True, null=True)),
                ("scores", models.BigIntegerField(blank=True, null=True)),
                (
                    "points",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=30, null=True),
                ),
                (
                    "maximums",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=30, null=True),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="reports.team",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "monthly sections",
            },
        ),
        migrations.CreateModel(
            name="MonthlyTags",
            fields=[
                ("month", models.DateField(blank=True, null=True)),
                ("standing", models.SmallIntegerField(blank=True, null=True)),
                ("reports", models.BigIntegerField(blank=True, null=True)),
                (
                    "results",
                    models.DecimalField(blank=True, decimal_places=2, max_digits=30, null=True),
                ),
                ("id", models.UUIDField(editable=False, primary_key=True, serialize=False)),
                (
                    "tags",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, null=True, size=None
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="reports.team",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "monthly tags",
            },
        ),
    ]
