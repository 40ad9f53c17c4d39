from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models


def keys(label):
    former = ArrayField(models.TextField(), db_default=[], default=list, editable=False)
    return [
        migrations.AddField(label, "key", models.TextField(editable=False, null=True)),
        migrations.AddField(label, "former_keys", former),
        migrations.AddIndex(
            label, GinIndex(fields=["former_keys"], name=f"reports_{label}_former_keys")
        ),
        migrations.AddConstraint(
            label,
            models.UniqueConstraint(fields=("team", "key"), name=f"reports_{label}_unique_key"),
        ),
    ]


def decimal(digits):
    return models.DecimalField(blank=True, decimal_places=2, max_digits=digits, null=True)


class Migration(migrations.Migration):
    # Holding two of these tables at once could deadlock with a save or a worker.
    atomic = False

    dependencies = [("reports", "0008_subjects_and_pass_marks")]

    operations = [
        *keys("author"),
        *keys("tag"),
        migrations.AddField("flatreport", "max_total", decimal(14)),
        migrations.AddField("flatreport", "percent", decimal(20)),
        migrations.AddField("flatreport", "pass_mark", decimal(5)),
        migrations.AddField("flatreport", "passed", models.BooleanField(blank=True, null=True)),
        migrations.AddField("flatreport", "subject_name", models.TextField(blank=True, null=True)),
    ]
