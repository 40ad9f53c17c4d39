"""Each result beside those before it, so that Subjects need not line up a team's reports."""

from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q, RowRange, Window
from django.db.models.functions import Lag
from django.db.models.lookups import IsNull

from flatten.models import FlatModel, derived, source
from reports.models.flat import FlatReport
from reports.models.grouped import RESULT

# An unscored or incomplete report is a visit, but no result.
IS_RESULT = Q(total_score__isnull=False) & ~Q(incomplete=True)
RECENT = RowRange(start=-7, end=0)


def _among_its_kind(function: Any, frame: RowRange | None = None) -> Window:
    """Percentages are never compared with points. Results without a date count as the oldest."""
    return Window(
        function,
        partition_by=("team", "subject_name", "template", IsNull(F("percent"), True)),
        order_by=(F("published_on").asc(nulls_first=True), "pk"),
        frame=frame,
    )


def _decimal() -> "models.DecimalField[Any, Any]":
    return models.DecimalField(max_digits=21, decimal_places=2)


class SubjectResult(FlatModel):
    report = source(FlatReport, where=IS_RESULT & Q(subject_name__isnull=False))
    change = derived(RESULT - _among_its_kind(Lag(RESULT)), _decimal())
    previous_day = derived(_among_its_kind(Lag("published_on")), models.DateField())
    # Oldest first, and ending with its own.
    results = derived(_among_its_kind(ArrayAgg(RESULT), RECENT), ArrayField(_decimal()))
    verdicts = derived(
        _among_its_kind(ArrayAgg("passed"), RECENT), ArrayField(models.BooleanField(null=True))
    )
