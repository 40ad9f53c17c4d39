"""A photo's life: it is uploaded, joins a report, and is purged once no report has it."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from reports import limits
from reports.models import Photo, Team
from reports.photos import images, storage

# As long as a draft of its form can be saved.
WAITS = timedelta(days=limits.RECEIPT_DAYS)
PURGED_AT_ONCE = 100


def upload(team: Team, content: bytes, *, who: str) -> Photo:
    """Raises `ValidationError` for a file that is refused, or whatever the storage raises."""
    files = images.jpegs(content)
    # The row comes first, so that a file is never left with nothing to purge it.
    photo = Photo.objects.create(team=team, added_by=who, waits_until=timezone.now() + WAITS)
    for size, jpeg in files.items():
        storage.save(photo, size, jpeg)
    return photo


def attach(team_id: int, pks: Collection[UUID], **place: Any) -> int:
    """Gives waiting photos their `report_id`, and a section or a follow-up. Returns how many."""
    return waiting(team_id).filter(pk__in=pks).update(waits_until=None, **place)


def waiting(team_id: int) -> QuerySet[Photo]:
    return Photo.objects.filter(team=team_id, waits_until__gt=timezone.now())


def remove(photos: QuerySet[Photo]) -> int:
    """They can no longer be fetched, and the next sweep purges them."""
    return photos.update(report=None, follow_up=None)


def unwanted() -> QuerySet[Photo]:
    over = Q(waits_until=None) | Q(waits_until__lte=timezone.now()) | Q(team=None)
    return Photo.objects.filter(over, report=None).order_by()


def purge() -> None:
    """Removes some for good. If the storage is away, they stay for a later sweep."""
    for _ in range(PURGED_AT_ONCE):
        with transaction.atomic():
            if not (found := list(unwanted().select_for_update(skip_locked=True)[:1])):
                return
            for size in images.SIZES:
                storage.delete(found[0], size)
            found[0].delete()
