import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0020_follow_ups_schedules_and_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="flatreport",
            name="failed_critical",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), blank=True, null=True, size=None
            ),
        ),
        migrations.AddField(
            model_name="flatreport",
            name="incomplete",
            field=models.BooleanField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="flatreport",
            name="template",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="reports.template",
            ),
        ),
        migrations.AddField(
            model_name="flatreport",
            name="unanswered",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), blank=True, null=True, size=None
            ),
        ),
        migrations.AddField(
            model_name="monthlyauthors",
            name="outcome",
            field=models.SmallIntegerField(
                blank=True,
                choices=[(0, "Unjudged"), (1, "Passed"), (2, "Failed"), (3, "Incomplete")],
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="monthlyresults",
            name="outcome",
            field=models.SmallIntegerField(
                blank=True,
                choices=[(0, "Unjudged"), (1, "Passed"), (2, "Failed"), (3, "Incomplete")],
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="monthlytags",
            name="outcome",
            field=models.SmallIntegerField(
                blank=True,
                choices=[(0, "Unjudged"), (1, "Passed"), (2, "Failed"), (3, "Incomplete")],
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="monthlyauthors",
            name="standing",
            field=models.SmallIntegerField(
                blank=True, choices=[(0, "Unscored"), (1, "Points"), (2, "Percent")], null=True
            ),
        ),
        migrations.AlterField(
            model_name="monthlyresults",
            name="standing",
            field=models.SmallIntegerField(
                blank=True, choices=[(0, "Unscored"), (1, "Points"), (2, "Percent")], null=True
            ),
        ),
        migrations.AlterField(
            model_name="monthlytags",
            name="standing",
            field=models.SmallIntegerField(
                blank=True, choices=[(0, "Unscored"), (1, "Points"), (2, "Percent")], null=True
            ),
        ),
    ]
