"""Mail that is owed. It is recorded with the change that causes it, and so outlasts any outage."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from flatten.tasks import send_soon
from reports.models.follow_up import FollowUp
from reports.models.report import Report

TASK = "reports.tasks.send_notice"


class Notice(models.Model):
    """Of a follow-up that was given, of a report that failed or, with neither, of what is overdue.

    It holds no text. The mail is written when it is sent, from what is true by then.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    follow_up = models.ForeignKey(FollowUp, models.CASCADE, related_name="+", null=True)
    report = models.ForeignKey(Report, models.CASCADE, related_name="+", null=True)
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @classmethod
    def queue(cls, user_ids: Iterable[int], **about: Any) -> None:
        if cls.objects.bulk_create(cls(user_id=pk, **about) for pk in user_ids):
            transaction.on_commit(partial(send_soon, TASK))


class DigestDay(models.Model):
    """The latest day whose digests were queued. Its key lets only one worker queue them."""

    day = models.DateField(primary_key=True)

    def __str__(self) -> str:
        return str(self.day)
