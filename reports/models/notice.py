"""Mail that is owed. It is recorded with the change that causes it, and so outlasts any outage."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from flatten.tasks import send_soon
from reports.models.follow_up import FollowUp
from reports.models.history import ReportState
from reports.models.report import Report
from reports.models.team import Membership
from reports.models.verdict import verdict_of

TASK = "reports.tasks.send_notice"


class Notice(models.Model):
    """Of a follow-up that was given, of a report that failed or, with neither, of what is overdue.

    It holds no text. The mail is written when it is sent, from what is true by then.
    """

    # No constraint, so that deleting an account cannot fail a Save that would have told it.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_constraint=False
    )
    follow_up = models.ForeignKey(FollowUp, models.CASCADE, related_name="+", null=True)
    report = models.ForeignKey(Report, models.CASCADE, related_name="+", null=True)
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @classmethod
    def queue(cls, user_ids: Iterable[int], **about: Any) -> None:
        if Notice.objects.bulk_create(Notice(user_id=pk, **about) for pk in user_ids):
            transaction.on_commit(partial(send_soon, TASK))

    @classmethod
    def queue_if_failed(
        cls, team_id: int, pk: int, before: ReportState, after: ReportState
    ) -> None:
        """Mending a report that had failed already is no news."""
        if _has_failed(after) and not _has_failed(before):
            listeners = Membership.objects.filter(team=team_id, mail_failures=True)
            cls.queue(listeners.values_list("user", flat=True), report_id=pk)


def _has_failed(state: ReportState) -> bool:
    return verdict_of(state.sections, state.pass_mark).passed is False


class DigestDay(models.Model):
    """The latest day whose digests were queued. Its key lets only one worker queue them."""

    day = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return str(self.day)
