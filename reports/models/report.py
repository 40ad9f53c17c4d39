from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Q, Value
from django.db.models.functions import Coalesce
from django.urls import reverse

from reports import limits
from reports.models.labels import Author, SectionName, Subject, Tag
from reports.models.team import Team
from reports.models.verdict import is_answered, loses_points

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def pass_mark_field() -> "models.DecimalField[Any, Any]":
    return models.DecimalField(
        max_digits=5,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text="The lowest percentage that passes.",
    )


def _text(length: int, **more: Any) -> "models.TextField[Any, Any]":
    return models.TextField(max_length=length, blank=True, default="", db_default="", **more)


class NotDeleted(models.Manager["Report"]):
    def get_queryset(self) -> models.QuerySet["Report"]:
        return super().get_queryset().filter(deleted_at=None)


class Report(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="reports", db_index=False)
    external_id = models.CharField("id", max_length=limits.ID_LENGTH)
    title = models.CharField(max_length=limits.TITLE_LENGTH)
    author = models.ForeignKey(
        Author, models.RESTRICT, related_name="reports", null=True, blank=True
    )
    subject = models.ForeignKey(
        Subject, models.RESTRICT, related_name="reports", null=True, blank=True, db_index=False
    )
    published_on = models.DateField(null=True, blank=True)
    pass_mark = pass_mark_field()
    tags = models.ManyToManyField(Tag, related_name="reports", blank=True)
    comment = _text(limits.COMMENT_LENGTH)
    # Its kind: reports with one key here are compared with each other. The key stays when the
    # template is deleted, so that they remain one kind. Hence there is no constraint.
    template = models.ForeignKey(
        "Template",
        models.DO_NOTHING,
        related_name="reports",
        null=True,
        blank=True,
        db_constraint=False,
        db_index=False,
    )
    # Whoever changes a report, its tags or its sections locks this row first and adds one.
    version = models.PositiveIntegerField(default=1, db_default=1, editable=False)
    # Names the blank form that made the report, so that sending it twice cannot make two.
    submission = models.UUIDField(null=True, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)

    # The default, so `team.reports` and `tag.reports` leave deleted reports out too.
    objects = NotDeleted()
    with_deleted = models.Manager["Report"]()

    class Meta:
        constraints = (
            # Deleting a report frees its id. Not a partial index, as it also finds a team's rows.
            models.UniqueConstraint(
                "team",
                "external_id",
                Coalesce("deleted_at", Value(NEVER)),
                name="reports_id_in_use",
            ),
            models.UniqueConstraint(
                fields=["team", "submission"],
                condition=Q(submission__isnull=False),
                name="reports_unique_submission",
            ),
        )
        indexes = (
            models.Index(fields=["subject", "template", "published_on"], name="reports_visits"),
            models.Index(
                fields=["deleted_at"], condition=Q(deleted_at__isnull=False), name="reports_deleted"
            ),
        )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("reports:report", args=[self.team.slug, self.pk])


def check_score(score: Decimal | None, max_score: Decimal | None) -> None:
    if score is not None and max_score is not None and score > max_score:
        raise ValidationError({"score": f"{score:f} is above the maximum of {max_score:f}."})


class BaseSection(models.Model):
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
    answers = _text(limits.ANSWERS_LENGTH, help_text="Each with its worth: Yes=1;No=0;N/A=")
    critical = models.BooleanField(
        default=False, db_default=False, help_text="Below its maximum, it fails the report."
    )
    required = models.BooleanField(
        default=False, db_default=False, help_text="Without it, the report is incomplete."
    )
    heading = _text(limits.NAME_LENGTH, help_text="Stands above this section.")
    guidance = _text(limits.GUIDANCE_LENGTH)

    class Meta:
        abstract = True
        ordering = ("position", "id")

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, **kwargs: Any) -> None:
        """Spells the name as the team does. Whoever writes in bulk does that for all at once."""
        self.name = SectionName.named(self.team_id, [self.name])[self.name].name
        super().save(**kwargs)

    @property
    def team_id(self) -> int:
        raise NotImplementedError


class Section(BaseSection):
    report = models.ForeignKey(Report, models.CASCADE, related_name="sections")
    score = models.DecimalField(
        max_digits=limits.SCORE_DIGITS,
        decimal_places=limits.SCORE_PLACES,
        null=True,
        blank=True,
        help_text="Empty means unscored, which is not a zero.",
    )
    notes = _text(limits.NOTES_LENGTH)
    answer = _text(limits.ANSWERS_LENGTH, help_text="One of the answers. Its worth is the score.")

    @property
    def team_id(self) -> int:
        return self.report.team_id

    def clean(self) -> None:
        check_score(self.score, self.max_score)

    def is_answered(self) -> bool:
        return is_answered(self)

    def loses_points(self) -> bool:
        return loses_points(self)
