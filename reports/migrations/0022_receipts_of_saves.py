from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0021_verdicts_and_kinds_in_flat_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("stamp", models.UUIDField(primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("opened", models.JSONField()),
                ("at", models.DateTimeField(auto_now=True, db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="template",
            name="submission",
            field=models.UUIDField(editable=False, null=True),
        ),
    ]
