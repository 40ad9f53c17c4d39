from django.db import migrations, models

from flatten.migrations._operations import Briefly


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("flatten", "0005_errands")]

    operations = [Briefly(migrations.AddField("table", "day", models.DateField(null=True)))]
