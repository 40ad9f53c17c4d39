"""How often a template is due, for which subjects, and so which inspections are due now."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

from reports.models.labels import Subject
from reports.models.report import Report, Section
from reports.models.template import Template


class Schedule(models.Model):
    template = models.ForeignKey(Template, models.CASCADE, related_name="schedules")
    days = models.PositiveSmallIntegerField()
    subjects: "models.ManyToManyField[Subject, ScheduledSubject]" = models.ManyToManyField(
        Subject, through="ScheduledSubject", related_name="schedules"
    )

    def __str__(self) -> str:
        return f"{self.template}, every {'day' if self.days == 1 else f'{self.days} days'}"


class ScheduledSubject(models.Model):
    """Not unique: merging two subjects of one schedule leaves two rows, which count as one."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="+")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    # When it is due if it has never been inspected.
    since = models.DateField(default=timezone.localdate)

    class Meta:
        verbose_name = "schedule"

    def __str__(self) -> str:
        return f"{self.subject}: {self.schedule}"


class Inspection(NamedTuple):
    """The next one of a template at a subject."""

    due_on: date
    subject: str
    template: str
    subject_id: int
    template_id: int
    last_on: date | None
    unfinished: int | None  # The key of a report that was begun since.

    @property
    def title(self) -> str:
        return f"{self.template}, {self.subject}"

    @property
    def days_late(self) -> int:
        """Zero on the day, and negative before it."""
        return (timezone.localdate() - self.due_on).days


def inspections(team_id: int) -> list[Inspection]:
    """The most urgent first. It reads the reports themselves, so a Save shows at once."""
    # A device may be a day ahead of the server. A later date must not hide what is overdue.
    tomorrow = timezone.localdate() + timedelta(days=1)
    visits = Report.objects.filter(
        subject=OuterRef("subject"),
        template=OuterRef("schedule__template"),
        published_on__lte=tomorrow,
    ).order_by("-published_on", "-pk")
    gaps = Section.objects.filter(report=OuterRef("pk"), required=True, score=None, answer="")
    finished = visits.exclude(Exists(gaps))
    rows = ScheduledSubject.objects.filter(schedule__template__team=team_id).values_list(
        "since",
        "schedule__days",
        Subquery(visits.values("pk")[:1]),
        Subquery(finished.values("pk")[:1]),
        Subquery(finished.values("published_on")[:1]),
        "subject__name",
        "schedule__template__name",
        "subject",
        "schedule__template",
    )
    found = []
    for since, days, latest, last, last_on, subject, template, *keys in rows:
        due_on = last_on + timedelta(days=days) if last_on else since
        unfinished = latest if latest != last else None
        found.append(Inspection(due_on, subject, template, keys[0], keys[1], last_on, unfinished))
    soonest: dict[tuple[int, int], Inspection] = {}
    for each in sorted(found, key=lambda each: each[:3]):
        soonest.setdefault((each.subject_id, each.template_id), each)
    return list(soonest.values())
