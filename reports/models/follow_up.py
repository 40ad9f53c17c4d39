"""What a report asks someone to put right, and by when."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from flatten.models import Today
from reports import limits
from reports.models.report import Report, Section
from reports.models.team import Membership, Team

OPEN = Q(closed_on=None)
OVERDUE = OPEN & Q(due_on__lt=Today())
LIVE = Q(in_trash=False)


class FollowUpQuerySet(models.QuerySet["FollowUp"]):
    def live(self) -> Self:
        return self.filter(LIVE)

    def listed(self) -> Self:
        """With all that a list shows: the open ones by urgency, and then the last to be closed."""
        rows = self.select_related("team", "report__subject", "assignee__user")
        named = rows.annotate(about=Coalesce("section__name", "section_name"))
        return named.order_by("-closed_on", "due_on", "pk")


class FollowUp(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="follow_ups", db_index=False)
    report = models.ForeignKey(Report, models.CASCADE, related_name="follow_ups")
    # No constraint: the work remains when its section is removed, under the name that it had.
    section = models.ForeignKey(
        Section, models.DO_NOTHING, related_name="+", null=True, db_constraint=False, db_index=False
    )
    section_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    task = models.TextField("what to do", max_length=limits.NOTES_LENGTH)
    # Nobody, once that member has left the team.
    assignee = models.ForeignKey(Membership, models.SET_NULL, related_name="+", null=True)
    due_on = models.DateField()
    # Names and not keys, as in a report's history, so that they outlive the accounts.
    made_by = models.TextField()
    made_on = models.DateField(default=timezone.localdate)
    closed_by = models.TextField(blank=True)
    closed_on = models.DateField(null=True)
    note = models.TextField(max_length=limits.NOTES_LENGTH, blank=True)
    # With its report. A copy, since totals that read the reports would add a trigger to every Save.
    in_trash = models.BooleanField(default=False)

    objects = FollowUpQuerySet.as_manager()

    class Meta:
        verbose_name = "follow-up"
        indexes = (
            models.Index(fields=["team", "-closed_on", "due_on"], name="reports_follow_up_list"),
        )

    def __str__(self) -> str:
        return self.task

    def get_absolute_url(self) -> str:
        return reverse("reports:follow_up", args=[self.team.slug, self.pk])

    @property
    def assignee_name(self) -> str:
        return self.assignee.name if self.assignee else "nobody"

    @property
    def is_overdue(self) -> bool:
        return not self.closed_on and self.due_on < timezone.localdate()
