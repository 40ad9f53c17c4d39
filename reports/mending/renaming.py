"""Renaming, merging and removing an author, a subject or a tag, in each report's history too."""

from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from reports.models import Report, Revision, Tag
from reports.models.labels import Label, key_of

RETAG = """
    INSERT INTO reports_report_tags (report_id, tag_id)
    SELECT report_id, %s FROM reports_report_tags WHERE tag_id = %s
    ON CONFLICT DO NOTHING
"""


def field_of(model: type[Label]) -> str:
    return "tags" if model is Tag else model.__name__.lower()


def reports_of(label: Label) -> QuerySet[Report]:
    """With the deleted ones, which must be right when they are restored."""
    return Report.with_deleted.filter(**{field_of(type(label)): label})


def namesake(model: type[Label], team: Any, name: str, other_than: int | None) -> Label | None:
    """The label that has this name now, in any case."""
    rows = model._default_manager.filter(Q(name=name) | Q(key=key_of(name)), team=team)
    return rows.exclude(pk=other_than).first()


def record(label: Label, old: str, new: str | None, *, who: str, via: str) -> None:
    Revision.add_to_each(reports_of(label), (type(label).__name__, old, new), who=who, via=via)


@transaction.atomic
def rename(label: Label, name: str, *, who: str, via: str) -> None:
    """Raises `DoesNotExist` if the label has gone meanwhile, as does `merge`."""
    [label] = _locked(label)
    if name != label.name:
        record(label, label.name, name, who=who, via=via)
        label.name = name
        label.save()


@transaction.atomic
def merge(label: Label, into: Label, *, who: str, via: str) -> None:
    """Whoever types the merged name afterwards gets the other."""
    label, into = _locked(label, into)
    record(label, label.name, into.name, who=who, via=via)
    if isinstance(label, Tag):
        with connection.cursor() as cursor:
            cursor.execute(RETAG, [into.pk, label.pk])
    else:
        reports_of(label).update(**{field_of(type(label)): into})
    into.former_keys = [*into.former_keys, *label.former_keys, key_of(label.name)]
    label.delete()
    into.save()


def _locked(label: Label, *others: Label) -> list[Label]:
    """Locks the first one's reports before the labels, in the order that a save takes them."""
    reports = reports_of(label).select_for_update(no_key=True, of=["self"]).order_by("pk")
    list(reports.values_list("pk"))
    model, keys = type(label), [each.pk for each in (label, *others)]
    rows = model._default_manager.select_for_update().order_by("pk").in_bulk(keys)
    if len(rows) < len(keys):
        raise model.DoesNotExist
    return [rows[key] for key in keys]
