"""The dashboard's figures on follow-ups: the whole team's, and each person's."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from reports.models import FollowUpTotals, Team


class Figures(NamedTuple):
    name: str
    who: str  # As the list's filter spells it.
    open: int
    overdue: int
    closed: int
    days_to_close: float | None

    @classmethod
    def of(cls, name: str, who: str, groups: Sequence[FollowUpTotals]) -> "Figures":
        open_, overdue, closed = (
            sum(getattr(group, column) for group in groups)
            for column in ("open", "overdue", "closed")
        )
        time = sum((group.time_to_close or timedelta() for group in groups), timedelta())
        return cls(name, who, open_, overdue, closed, time.days / closed if closed else None)


def figures(team: Team) -> tuple[Figures, list[Figures]]:
    """Read with `fresh()`, so that each agrees with the list that it leads to."""
    groups = list(FollowUpTotals.objects.fresh().filter(team=team))
    names = {each.pk: each.name for each in team.memberships.select_related("user")}
    people = [
        Figures.of(names.get(group.assignee, "Nobody"), str(group.assignee or "nobody"), [group])
        for group in groups
    ]
    people.sort(key=lambda each: (-each.overdue, -each.open, each.name))
    return Figures.of("", "", groups), people
