from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0023_a_group_for_each_tag")]

    operations = [
        migrations.AddField("uploadjournal", "tried_by", models.BigIntegerField(null=True)),
    ]
