"""Unites the names of sections that differ only in case or spacing, and ties links to labels.

The most used spelling stays. Each report that had another keeps that one in its history. Every
section keeps its row, and so its score.
"""

import unicodedata
from collections import Counter, defaultdict

from django.db import migrations, transaction
from django.db.models import Count, F
from django.http import QueryDict

KINDS = {"subject": "Subject", "author": "Author", "tag": "Tag", "section": "SectionName"}


def key_of(name):
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").lower().split())


def loose(name):
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in letters if not (c.isspace() or "\u0300" <= c <= "\u036f"))


def name_sections(apps, schema_editor):
    uses = Counter()
    for model, team in (("Section", "report__team"), ("TemplateSection", "template__team")):
        rows = apps.get_model("reports", model).objects.order_by().values_list(team, "name")
        uses.update({(team, name): count for team, name, count in rows.annotate(Count("pk"))})
    spellings = defaultdict(list)
    for team, name in sorted(uses, key=lambda each: (-uses[each], each)):
        spellings[team, key_of(name)].append(name)
    label = apps.get_model("reports", "SectionName")
    label.objects.bulk_create(
        (label(team_id=team, key=key, name=names[0]) for (team, key), names in spellings.items()),
        batch_size=1000,
        ignore_conflicts=True,
    )
    for (team, key), names in spellings.items():
        if len(names) > 1:
            kept = label.objects.get(team=team, key=key).name
            for name in sorted(set(names) - {kept}):
                respell(apps, team, name, kept)


@transaction.atomic
def respell(apps, team, old, new):
    report, section, revision, of_template = (
        apps.get_model("reports", name)
        for name in ("Report", "Section", "Revision", "TemplateSection")
    )
    sections = section.objects.filter(report__team=team, name=old)
    reports = report.objects.filter(pk__in=sections.values("report")).order_by("pk")
    keys = list(reports.select_for_update(no_key=True).values_list("pk", flat=True))
    difference = [f"Name of “{new}”", old, new]
    revision.objects.bulk_create(
        (revision(report_id=key, via="admin", differences=[difference]) for key in keys),
        batch_size=1000,
    )
    reports.update(version=F("version") + 1)
    sections.update(name=new)
    of_template.objects.filter(template__team=team, name=old).update(name=new)


def tie_links(apps, schema_editor):
    """Each name stays with what it means now. One that means nothing yet gets a label."""
    for link in apps.get_model("reports", "ExportLink").objects.filter(revoked=False, labels={}):
        query = QueryDict(link.query)
        for kind, model in KINDS.items():
            typed = query.getlist(kind)
            if kind == "tag":
                typed = [part for value in typed for part in value.split(";")]
            labels = apps.get_model("reports", model).objects.filter(team=link.team_id)
            meant = [meaning(labels, link.team_id, name) for name in typed if name.strip()]
            # A report needs each of the tags and sections, so "either of these" has no list.
            if meant and (kind in ("subject", "author") or all(len(keys) == 1 for keys in meant)):
                link.labels[kind] = [key for keys in meant for key in keys]
        link.save(update_fields=["labels"])


def meaning(labels, team, name):
    key = key_of(name)
    for condition in ({"name": name}, {"key": key}, {"former_keys__contains": [key]}):
        if found := labels.filter(**condition).first():
            return [found.pk]
    alike = [pk for pk, other in labels.values_list("pk", "name") if loose(other) == loose(name)]
    return alike or [labels.create(team_id=team, name=name.strip()[:200], key=key).pk]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("reports", "0016_section_names")]

    operations = [
        migrations.RunPython(name_sections, migrations.RunPython.noop),
        migrations.RunPython(tie_links, migrations.RunPython.noop),
    ]
