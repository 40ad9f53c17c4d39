import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0004_mail_quota")]

    operations = [
        # AlterField would drop the foreign key and check every report again, while saves wait.
        migrations.RunSQL(
            "ALTER TABLE reports_report ALTER author_id DROP NOT NULL",
            "ALTER TABLE reports_report ALTER author_id SET NOT NULL",
            state_operations=[
                migrations.AlterField(
                    model_name="report",
                    name="author",
                    field=models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="reports",
                        to="reports.author",
                    ),
                ),
            ],
        ),
    ]
