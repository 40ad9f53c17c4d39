"""The one table that the list, the search, the dashboard and the export read."""

from decimal import Decimal
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Case, Count, F, Func, Q, Sum, Value, When
from django.db.models.functions import Collate, Left, NullIf, Round
from django.db.models.lookups import Exact, GreaterThan, GreaterThanOrEqual

from flatten.models import FlatModel, derived, source
from reports import limits
from reports.models.folding import UNICODE, Folded
from reports.models.report import Report
from reports.models.team import Team
from reports.models.template import Template
from reports.models.verdict import Verdict

FAILS_CRITICALLY = Q(sections__critical=True, sections__score__lt=F("sections__max_score"))
UNANSWERED = Q(sections__required=True, sections__score=None, sections__answer="")


def alphabetical(column: str) -> Collate:
    """A sort key for text, short enough to fit an index row whatever the text."""
    return Collate(Left(column, limits.NAME_LENGTH), UNICODE)


def _tags() -> ArrayAgg:
    return ArrayAgg("tags__name", order_by="tags__name", default=[])


def _sections(field: str, which: Q | None = None) -> ArrayAgg:
    order = ("sections__position", "sections__id")
    return ArrayAgg(f"sections__{field}", filter=which, order_by=order, default=[])


def _any(which: Q) -> GreaterThan:
    return GreaterThan(Count("sections", filter=which), 0)


def _joined(*parts: str | ArrayAgg) -> Func:
    """Columns and arrays' items, with a control character between, so that no phrase spans two."""
    between = Value("\x01")
    text = models.TextField()
    lines = [
        part
        if isinstance(part, str)
        else Func(part, between, function="array_to_string", output_field=text)
        for part in parts
    ]
    return Func(between, *lines, function="concat_ws", output_field=text)


def _score() -> "models.DecimalField[Any, Any]":
    return models.DecimalField(
        max_digits=limits.SCORE_DIGITS, decimal_places=limits.SCORE_PLACES, null=True
    )


def _max_total() -> Case:
    """What the scored sections could have added up to, if each of them has a maximum."""
    scored = Q(sections__score__isnull=False)
    unbounded = Count("sections", filter=scored & Q(sections__max_score__isnull=True))
    return Case(When(Exact(unbounded, 0), then=Sum("sections__max_score", filter=scored)))


def _percent() -> Round:
    """Rounded before it meets the pass mark, so that the verdict agrees with the figure shown."""
    maximum = NullIf(_max_total(), Value(0), output_field=models.DecimalField())
    return Round(Sum("sections__score") * 100 / maximum, 2)


def _passed() -> Case:
    """As `verdict_of` has it. Null for an incomplete report, or with no percentage or pass mark."""
    return Case(
        When(_any(FAILS_CRITICALLY), then=False),
        When(_any(UNANSWERED), then=None),
        default=GreaterThanOrEqual(_percent(), F("pass_mark")),
        output_field=models.BooleanField(),
    )


class FlatReport(FlatModel):
    report = source(Report, where=Q(deleted_at=None))
    team = derived("team", models.ForeignKey(Team, models.DO_NOTHING, db_index=False))
    template = derived("template", models.ForeignKey(Template, models.DO_NOTHING, db_index=False))
    published_on = derived("published_on", models.DateField())
    section_count = derived(Count("sections"), models.IntegerField())
    # Null, not zero, while no section is scored.
    total_score = derived(
        Sum("sections__score"),
        models.DecimalField(max_digits=14, decimal_places=limits.SCORE_PLACES),
    )
    max_total = derived(
        _max_total(), models.DecimalField(max_digits=14, decimal_places=limits.SCORE_PLACES)
    )
    # Scores may be negative, so this can lie far outside 0 to 100.
    percent = derived(_percent(), models.DecimalField(max_digits=20, decimal_places=2))
    pass_mark = derived("pass_mark", models.DecimalField(max_digits=5, decimal_places=2))
    passed = derived(_passed(), models.BooleanField())
    incomplete = derived(
        Case(When(_any(FAILS_CRITICALLY), then=False), default=_any(UNANSWERED)),
        models.BooleanField(),
    )
    # The names of the sections that are the verdict's reason.
    failed_critical = derived(_sections("name", FAILS_CRITICALLY), ArrayField(models.TextField()))
    unanswered = derived(_sections("name", UNANSWERED), ArrayField(models.TextField()))
    external_id = derived("external_id", models.TextField())
    title = derived("title", models.TextField())
    author_name = derived("author__name", models.TextField())
    subject_name = derived("subject__name", models.TextField())
    tags = derived(_tags(), ArrayField(models.TextField()))
    # Parallel arrays rather than a second flat table, which would add triggers to every save.
    section_names = derived(_sections("name"), ArrayField(models.TextField()))
    section_scores = derived(_sections("score"), ArrayField(_score()))
    section_maximums = derived(_sections("max_score"), ArrayField(_score()))
    section_notes = derived(_sections("notes"), ArrayField(models.TextField()))
    search_text = derived(
        Folded(
            _joined(
                "title",
                "external_id",
                "author__name",
                "subject__name",
                _tags(),
                _sections("name"),
                _sections("notes"),
                "comment",
            )
        ),
        models.TextField(),
    )

    class Meta:
        # Every index slows every rebuild. Numbers and dates sort fast enough without one, and
        # with none on the total, a changed score leaves all indexes untouched.
        indexes = (
            models.Index(fields=["team", "report"], name="reports_flat_by_team"),
            models.Index("team", alphabetical("title"), "report", name="reports_flat_by_title"),
            models.Index(
                "team", alphabetical("author_name"), "report", name="reports_flat_by_author"
            ),
        )

    def __str__(self) -> str:
        return self.title or ""

    @property
    def result(self) -> Decimal | None:
        return self.total_score if self.percent is None else self.percent

    @property
    def verdict(self) -> Verdict:
        reasons = tuple(self.failed_critical or ()), tuple(self.unanswered or ())
        return Verdict(self.passed, self.percent, self.pass_mark, *reasons)

    @property
    def scored_count(self) -> int:
        return sum(score is not None for score in self.section_scores or ())
