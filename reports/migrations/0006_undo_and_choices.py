import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0005_optional_author"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="by_command",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="held",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="left_alone",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="left_names",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="origin",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reports.upload",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="questions",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="remarks",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="removed",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="restored",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="settled",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="undone_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="revision",
            name="via",
            field=models.CharField(
                choices=[
                    ("form", "Form"),
                    ("admin", "Admin"),
                    ("import", "Import"),
                    ("undo", "Undo"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="upload",
            name="state",
            field=models.CharField(
                choices=[
                    ("choosing", "Not started"),
                    ("reading", "Reading"),
                    ("writing", "Importing"),
                    ("command", "Started"),
                    ("done", "Done"),
                    ("cancelled", "Cancelled"),
                    ("failed", "Stopped"),
                    ("undoing", "Undoing"),
                    ("undone", "Undone"),
                ],
                default="choosing",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="ImportChoices",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("headings", models.JSONField()),
                ("options", models.JSONField()),
                ("max_row_name", models.TextField(blank=True)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="import_choices",
                        to="reports.team",
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="UploadJournal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.TextField()),
                ("made_ids", models.TextField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journal",
                        to="reports.upload",
                    ),
                ),
            ],
        ),
    ]
