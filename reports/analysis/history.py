"""One subject's visits: their trend, and their scores section by section."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import F
from django.urls import reverse
from django.utils.dateformat import format as format_date

from reports.analysis.charts import is_below
from reports.analysis.paging import page_links
from reports.analysis.scope import Scope
from reports.analysis.trend import Point, Trend
from reports.models import FlatReport, Subject

VISITS_TO_A_PAGE = 8
TREND_VISITS = 60


class Score(NamedTuple):
    score: Decimal | None
    maximum: Decimal | None
    notes: str
    pass_mark: Decimal | None

    @property
    def percent(self) -> Decimal | None:
        return 100 * self.score / self.maximum if self.score is not None and self.maximum else None

    @property
    def failing(self) -> bool:
        return is_below(self.percent, self.pass_mark)


class History:
    def __init__(self, scope: Scope, subject: Subject, number: int) -> None:
        self.scope, self.subject = scope, subject
        rows = scope.rows.filter(subject_name=subject.name)
        rows = rows.order_by(F("published_on").desc(nulls_last=True), "-pk")
        self.page = Paginator(rows.defer("search_text"), VISITS_TO_A_PAGE).get_page(number)
        self.size = self.page.paginator.count
        scored = rows.filter(total_score__isnull=False)
        results = ("title", "published_on", "total_score", "percent", "passed", "pass_mark")
        recent = list(scored.only(*results)[:TREND_VISITS])
        self.in_percent = bool(recent) and recent[0].percent is not None
        alike = [row for row in recent if (row.percent is not None) == self.in_percent]
        self.left_out = len(recent) - len(alike)
        self.is_cut = len(recent) == TREND_VISITS < self.size
        marks = [row.pass_mark for row in alike[:1] if row.passed is not None]
        self.trend = Trend([self._point(row) for row in alike[::-1]], self.in_percent, marks)

    def _point(self, row: FlatReport) -> Point:
        day = row.published_on
        return Point(
            format_date(day, "j M Y") if day else "No date",
            row.percent if self.in_percent else row.total_score,
            reverse("reports:report", args=[self.scope.team.slug, row.pk]),
            {True: "passed", False: "failed", None: ""}[row.passed],
            row.passed is False,
            format_date(day, "M Y") if day else "",
        )

    def sections(self) -> list[tuple[str, list[Score | None]]]:
        """A row for each section, in the newest visit's order, with a cell for each visit."""
        table: dict[tuple[str, int], list[Score | None]] = {}
        for column, row in enumerate(self.page):
            arrays = (row.section_scores, row.section_maximums, row.section_notes)
            for key, score, maximum, notes in zip(
                numbered(row.section_names), *arrays, strict=True
            ):
                cells = table.setdefault(key, [None] * len(self.page))
                cells[column] = Score(score, maximum, notes, row.pass_mark)
        return [(name, cells) for (name, _), cells in table.items()]

    def page_links(self) -> list[tuple[int | str, str]]:
        return page_links(self.page, lambda page: self.scope.query(page=page) + "#sections")


def numbered(names: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each name, and which occurrence of it in the report this is."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name, seen[name]
