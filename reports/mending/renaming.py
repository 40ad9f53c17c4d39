"""Renaming, merging and removing a name, in each report's history too."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from reports.models import (
    ExportLink,
    FollowUp,
    Photo,
    Report,
    Revision,
    Section,
    Tag,
    TemplateSection,
)
from reports.models.labels import KINDS, Label, SectionName, key_of


class InUse(Exception):
    """The message says by what."""


def field_of(model: type[Label]) -> str:
    """The path from a report to its labels of this kind, or to its sections' names."""
    return {Tag: "tags", SectionName: "sections__name"}.get(model, model.__name__.lower())


def value_of(label: Label) -> Any:
    """What a report that has this label holds at the end of that path."""
    return label.name if isinstance(label, SectionName) else label.pk


def reports_of(label: Label) -> QuerySet[Report]:
    """With the deleted ones, which must be right when they are restored."""
    reports = Report.with_deleted.filter(team=label.team_id)
    if isinstance(label, SectionName):
        return reports.filter(pk__in=Section.objects.filter(name=label.name).values("report"))
    return reports.filter(**{field_of(type(label)): label})


def namesake(model: type[Label], team: Any, name: str, other_than: int | None) -> Label | None:
    """The label that has this name now, in any case."""
    rows = model._default_manager.filter(Q(name=name) | Q(key=key_of(name)), team=team)
    return rows.exclude(pk=other_than).first()


def record(label: Label, old: str, new: str | None, *, who: str, via: str) -> None:
    what = f"Name of “{new}”" if isinstance(label, SectionName) else type(label).__name__
    Revision.add_to_each(reports_of(label), (what, old, new), who=who, via=via)


@transaction.atomic
def rename(label: Label, name: str, *, who: str, via: str) -> None:
    """Raises `DoesNotExist` if the label has gone meanwhile, as do the functions below."""
    [label] = _locked(label)
    if name != label.name:
        record(label, label.name, name, who=who, via=via)
        _rename_sections(label, name)
        label.name = name
        label.save()


@transaction.atomic
def merge(label: Label, into: Label, *, who: str, via: str) -> None:
    """Whoever types the merged name afterwards gets the other."""
    label, into = _locked(label, into)
    record(label, label.name, into.name, who=who, via=via)
    _rename_sections(label, into.name)
    for rows, field in _pointing_at(label):
        if rows.model._meta.auto_created:  # What has both labels keeps one.
            [holder] = (
                f.name for f in rows.model._meta.fields if f.is_relation and f.name != field
            )
            both = rows.model._base_manager.filter(**{field: into}).values(holder)
            rows = rows.exclude(**{f"{holder}__in": both})
        rows.update(**{field: into})
    for link in _links_to(label).select_for_update().order_by("pk"):
        kind = _kind(label)
        link.labels[kind] = [into.pk if key == label.pk else key for key in link.labels[kind]]
        link.save(update_fields=["labels"])
    into.former_keys = [*into.former_keys, *label.former_keys, key_of(label.name)]
    label.delete()
    into.save()


@transaction.atomic
def remove(label: Label) -> None:
    """Raises `InUse` unless nothing would be lost."""
    [label] = _locked(label)
    users = {
        "reports": reports_of(label).filter(deleted_at=None),
        "deleted reports that can still be restored": reports_of(label),
        "a template": _in_templates(label),
        "an export link": _links_to(label),
        **{_holder(rows): rows for rows, _ in _pointing_at(label)},
    }
    for name, rows in users.items():
        if rows.exists():
            raise InUse(f"“{label}” is used by {name}, so it stays.")
    label.delete()


@transaction.atomic
def free(label: Label, former_key: str) -> None:
    """Whoever types that former name afterwards starts a new label."""
    label = type(label)._default_manager.select_for_update(no_key=True).get(pk=label.pk)
    label.former_keys = [key for key in label.former_keys if key != former_key]
    label.save(update_fields=["former_keys"])


def _rename_sections(label: Label, name: str) -> None:
    if isinstance(label, SectionName):
        reports_of(label).update(version=F("version") + 1)
        Section.objects.filter(report__team=label.team_id, name=label.name).update(name=name)
        _in_templates(label).update(name=name)
        for rows in (FollowUp.objects, Photo.objects):  # By this they outlive their section.
            rows.filter(team=label.team_id, section_name=label.name).update(section_name=name)


def _in_templates(label: Label) -> QuerySet[TemplateSection]:
    sections = TemplateSection.objects.filter(template__team=label.team_id, name=label.name)
    return sections if isinstance(label, SectionName) else sections.none()


def _pointing_at(label: Label) -> list[tuple[QuerySet[Any], str]]:
    """The rows of each table that has a foreign key to it, and that key's name."""
    relations: Any = label._meta.get_fields(include_hidden=True)
    keys = [each.field for each in relations if each.one_to_many]
    return [(key.model._base_manager.filter(**{key.name: label}), key.name) for key in keys]


def _holder(rows: QuerySet[Any]) -> str:
    return f"a {(rows.model._meta.auto_created or rows.model)._meta.verbose_name}"


def _kind(label: Label) -> str:
    return next(kind for kind, model in KINDS.items() if isinstance(label, model))


def _links_to(label: Label) -> QuerySet[ExportLink]:
    links = ExportLink.objects.filter(team=label.team_id, revoked=False)
    return links.filter(labels__contains={_kind(label): [label.pk]})


def _locked(label: Label, *others: Label) -> list[Label]:
    """Locks the first one's reports before the labels, in the order that a save takes them."""
    reports = reports_of(label).select_for_update(no_key=True, of=["self"]).order_by("pk")
    list(reports.values_list("pk"))
    model, keys = type(label), [each.pk for each in (label, *others)]
    rows = model._default_manager.select_for_update().order_by("pk").in_bulk(keys)
    if len(rows) < len(keys):
        raise model.DoesNotExist
    return [rows[key] for key in keys]
