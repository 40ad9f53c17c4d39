"""The photos that a form posts, as one text for each place that has some.

Each word is a photo's key: bare if it was stored when the form was opened, after + if it has been
uploaded since, and after - if it has been taken off. So a Save changes only what its person did,
and changes nothing when it comes again.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError

from reports import limits
from reports.models import FollowUp, Photo, Report, Section, Via
from reports.photos import keeping

WORD = re.compile(r"(?<!\S)([+-]?)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?!\S)")


class Picked(NamedTuple):
    shown: list[UUID]
    added: list[UUID]
    removed: list[UUID]

    @classmethod
    def of(cls, text: str) -> "Picked":
        words = [(sign, UUID(key)) for sign, key in WORD.findall(text)]
        return cls(
            *(
                [key for sign, key in words if sign in signs]
                for signs in (("", "+"), ("+",), ("-",))
            )
        )

    def check(self) -> None:
        if self.added and len(self.shown) > limits.MAX_PHOTOS:
            raise ValidationError(f"There can be up to {limits.MAX_PHOTOS} photos in one place.")


def text_of(photos: Iterable[Photo]) -> str:
    return " ".join(str(photo.pk) for photo in photos)


def by_section(report: Report, sections: Iterable[Section]) -> dict[int | None, list[Photo]]:
    """Under None are those whose section has been removed, and has no namesake."""
    keys: dict[int | None, int] = {}
    names: dict[str, int] = {}
    for section in sections:
        keys[section.pk] = section.pk
        names.setdefault(section.name, section.pk)
    found = defaultdict(list)
    for photo in report.photos.filter(follow_up=None):
        found[keys.get(photo.section_id) or names.get(photo.section_name)].append(photo)
    return dict(found)


def save_in_sections(
    report: Report, rows: Iterable[tuple[int | None, str, Picked]], who: str, *, is_new: bool
) -> int:
    """Each row is a section's key, its name and its photos. Returns how many are no longer kept.

    The caller holds the report's lock.
    """
    differences, added = [], set()
    for key, name, picked in rows:
        added.update(picked.added)
        gained = lost = 0
        if picked.added:
            place = {"report_id": report.pk, "section_id": key, "section_name": name}
            gained = keeping.attach(report.team_id, picked.added, **place)
        if picked.removed:
            lost = keeping.remove(report.photos.filter(pk__in=picked.removed, follow_up=None))
        if gained or lost:
            differences.append(difference(name, gained, lost))
    if differences and not is_new:
        report.revisions.create(who=who, via=Via.FORM, differences=differences)
    return len(added) - report.photos.filter(pk__in=added).count()


def save_in_follow_up(follow_up: FollowUp, picked: Picked) -> int:
    """Returns how many it gained or lost. The caller holds the report's lock."""
    gained = keeping.attach(
        follow_up.team_id, picked.added, report_id=follow_up.report_id, follow_up=follow_up
    )
    return gained + keeping.remove(follow_up.photos.filter(pk__in=picked.removed))


def difference(name: str, gained: int, lost: int) -> tuple[str, str | None, str | None]:
    """As a report's history shows it."""
    return (
        f"Photos of “{name}”",
        f"{lost} removed" if lost else None,
        f"{gained} added" if gained else None,
    )
