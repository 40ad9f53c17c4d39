from django.db import migrations, models

from flatten.migrations._operations import Briefly


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("flatten", "0004_steps")]

    operations = [
        Briefly(migrations.AddField("outbox", "leased_until", models.DateTimeField(null=True))),
        migrations.AddField("failure", "traceback", models.TextField(db_default="")),
        Briefly(migrations.AddField("table", "calls_worked_at", models.DateTimeField(null=True))),
        Briefly(migrations.AddField("table", "next_probe_at", models.DateTimeField(null=True))),
        Briefly(migrations.AddField("table", "failed_probes", models.IntegerField(db_default=0))),
        Briefly(migrations.AddField("table", "probe_error", models.TextField(db_default=""))),
    ]
