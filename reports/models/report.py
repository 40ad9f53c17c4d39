from collections.abc import Iterable
from decimal import Decimal
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse

from reports import limits
from reports.models.team import Team

TAG_SEPARATOR = ";"


class Label(models.Model):
    """A name that a team's reports share, made the first time that someone types it."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="%(class)ss", db_index=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        abstract = True
        constraints = (
            models.UniqueConstraint(fields=["team", "name"], name="reports_%(class)s_unique_name"),
        )

    def __str__(self) -> str:
        # A list that spans teams annotates `team_name`, to tell namesakes apart.
        return f"{self.name} ({self.team_name})" if hasattr(self, "team_name") else self.name

    @classmethod
    def named(cls, team_id: int, names: Iterable[str]) -> dict[str, Self]:
        """The team's rows with these names, after creating those that are missing."""
        wanted = set(names)
        rows = cls._default_manager.filter(team_id=team_id)
        found = {row.name: row for row in rows.filter(name__in=wanted)}
        # Sorted, so that two writers who bring the same new names cannot deadlock.
        if missing := sorted(wanted - found.keys()):
            rows.bulk_create(
                [cls(team_id=team_id, name=name) for name in missing], ignore_conflicts=True
            )
            found |= {row.name: row for row in rows.filter(name__in=missing)}
        return found


class Author(Label):
    pass


class Tag(Label):
    name = models.CharField(
        max_length=limits.NAME_LENGTH,
        validators=[
            RegexValidator(
                TAG_SEPARATOR, "A tag cannot hold “;”, which separates tags.", inverse_match=True
            )
        ],
    )


class Report(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="reports", db_index=False)
    external_id = models.CharField("id", max_length=limits.ID_LENGTH)
    title = models.CharField(max_length=limits.TITLE_LENGTH)
    author = models.ForeignKey(
        Author, models.RESTRICT, related_name="reports", null=True, blank=True
    )
    published_on = models.DateField(null=True, blank=True)
    tags = models.ManyToManyField(Tag, related_name="reports", blank=True)
    # Whoever changes a report, its tags or its sections locks this row first and adds one.
    version = models.PositiveIntegerField(default=1, db_default=1, editable=False)
    # Names the blank form that made the report, so that sending it twice cannot make two.
    submission = models.UUIDField(null=True, editable=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["team", "external_id"], name="reports_unique_id"),
            models.UniqueConstraint(
                fields=["team", "submission"],
                condition=models.Q(submission__isnull=False),
                name="reports_unique_submission",
            ),
        )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("reports:report", args=[self.team.slug, self.pk])


def check_score(score: Decimal | None, max_score: Decimal | None) -> None:
    if score is not None and max_score is not None and score > max_score:
        raise ValidationError({"score": f"{score:f} is above the maximum of {max_score:f}."})


class Heading(models.Model):
    """What a section of a report has in common with a section of a template."""

    name = models.CharField(max_length=limits.NAME_LENGTH)
    max_score = models.DecimalField(
        "maximum",
        max_digits=limits.SCORE_DIGITS,
        decimal_places=limits.SCORE_PLACES,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )
    position = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        abstract = True
        ordering = ("position", "id")

    def __str__(self) -> str:
        return self.name


class Section(Heading):
    report = models.ForeignKey(Report, models.CASCADE, related_name="sections")
    score = models.DecimalField(
        max_digits=limits.SCORE_DIGITS,
        decimal_places=limits.SCORE_PLACES,
        null=True,
        blank=True,
        help_text="Empty means unscored, which is not a zero.",
    )
    notes = models.TextField(max_length=limits.NOTES_LENGTH, blank=True, default="", db_default="")

    def clean(self) -> None:
        check_score(self.score, self.max_score)
