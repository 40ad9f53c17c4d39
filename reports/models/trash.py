"""A deleted report is kept, out of sight, until it is restored or its days are up."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from reports import limits
from reports.models.follow_up import FollowUp
from reports.models.history import Revision
from reports.models.report import Report

KEPT = timedelta(days=limits.TRASH_DAYS)
PURGED_AT_ONCE = 200


def restorable(team_id: int) -> QuerySet[Report]:
    return Report.with_deleted.filter(team_id=team_id, deleted_at__gt=timezone.now() - KEPT)


@transaction.atomic
def delete(pks: Collection[int], *, who: str, via: str) -> list[int]:
    """Returns the keys of those that were not deleted already. Their ids are free again."""
    held = _locked(Report.objects.filter(pk__in=pks))
    if held:
        reports = Report.with_deleted.filter(pk__in=held)
        reports.update(deleted_at=timezone.now(), version=F("version") + 1)
        FollowUp.objects.filter(report__in=held).update(in_trash=True)
        Revision.add_to_each(reports, ("Deleted", "no", "yes"), who=who, via=via)
    return held


@transaction.atomic
def restore(team_id: int, pks: Collection[int], *, who: str, via: str) -> list[int]:
    """Returns the keys of those restored. Raises `IntegrityError` if an id is taken again."""
    held = _locked(restorable(team_id).filter(pk__in=pks))
    if held:
        reports = Report.with_deleted.filter(pk__in=held)
        reports.update(deleted_at=None, version=F("version") + 1)
        FollowUp.objects.filter(report__in=held).update(in_trash=False)
        Revision.add_to_each(reports, ("Deleted", "yes", "no"), who=who, via=via)
    return held


@transaction.atomic
def purge() -> None:
    """Removes some of the reports whose days are up, for good."""
    expired = Report.with_deleted.filter(deleted_at__lte=timezone.now() - KEPT)
    keys = expired.select_for_update(skip_locked=True).values_list("pk", flat=True)
    if held := list(keys[:PURGED_AT_ONCE]):
        Report.with_deleted.filter(pk__in=held).delete()


def _locked(reports: QuerySet[Report]) -> list[int]:
    return list(reports.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
