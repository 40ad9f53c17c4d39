from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0022_receipts_of_saves"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="monthlytags",
            name="tags",
        ),
        migrations.AddField(
            model_name="monthlytags",
            name="tag",
            field=models.TextField(blank=True, null=True),
        ),
    ]
