"""Gives authors and tags their keys, and merges those that differ only in case or spacing.

The most used spelling stays. Each report that had another keeps that one in its history.
"""

import unicodedata
from collections import defaultdict

from django.db import migrations, transaction
from django.db.models import Count, F


def key_of(name):
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").lower().split())


def give_keys(apps, schema_editor):
    for model in (apps.get_model("reports", "Author"), apps.get_model("reports", "Tag")):
        namesakes = defaultdict(list)
        for label in model.objects.annotate(uses=Count("reports")).order_by("-uses", "pk"):
            label.key = key_of(label.name)
            namesakes[label.team_id, label.key].append(label)
        for kept, *others in namesakes.values():
            for other in others:
                merge(apps, other, kept)
        firsts = [labels[0] for labels in namesakes.values()]
        model.objects.bulk_update(firsts, ["key"], batch_size=500)


@transaction.atomic
def merge(apps, label, kept):
    model, revision = type(label), apps.get_model("reports", "Revision")
    # Waits for the saves that are attaching it to a report.
    list(model.objects.filter(pk=label.pk).select_for_update())
    reports = label.reports.order_by("pk")
    keys = list(reports.select_for_update(no_key=True, of=["self"]).values_list("pk", flat=True))
    difference = [model.__name__, label.name, kept.name]
    revision.objects.bulk_create(
        (revision(report_id=key, via="admin", differences=[difference]) for key in keys),
        batch_size=1000,
    )
    reports.update(version=F("version") + 1)
    kept.reports.add(*reports.only("pk"))
    label.delete()


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("reports", "0010_report_indexes")]

    operations = [migrations.RunPython(give_keys, migrations.RunPython.noop)]
