"""The dashboard's figures on follow-ups. Workers move `overdue` on at midnight."""

from django.db import models
from django.db.models import Count, F, Sum

from flatten.models import FlatModel, derived, groups
from reports.models.follow_up import LIVE, OPEN, OVERDUE, FollowUp
from reports.models.team import Team


class FollowUpTotals(FlatModel):
    id = groups(FollowUp, where=LIVE)
    team = derived("team", models.ForeignKey(Team, models.DO_NOTHING))
    assignee = derived("assignee", models.BigIntegerField())
    open = derived(Count("pk", filter=OPEN), models.IntegerField())
    overdue = derived(Count("pk", filter=OVERDUE), models.IntegerField())
    closed = derived(Count("closed_on"), models.IntegerField())
    # A sum and not an average, so that groups can be added together.
    time_to_close = derived(Sum(F("closed_on") - F("made_on")), models.DurationField())

    class Meta:
        verbose_name_plural = "follow-up totals"
