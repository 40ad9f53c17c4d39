"""One subject's visits: their trend, and their scores section by section."""

from collections import Counter, defaultdict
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
from reports.analysis.subjects import kind_names
from reports.analysis.trend import Point, Trend
from reports.models import FlatReport, Subject
from reports.models.windowed import IS_RESULT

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


class Line(NamedTuple):
    kind: str
    in_percent: bool
    trend: Trend


class History:
    """Results of different kinds have a line each, as do percentages and points."""

    def __init__(self, scope: Scope, subject: Subject, page: int) -> None:
        self.scope, self.subject = scope, subject
        # The reports have an index by subject, and the flat table has none.
        rows = scope.rows.filter(report__subject=subject).defer("search_text")
        rows = rows.order_by(F("published_on").desc(nulls_last=True), "-pk")
        self.page = Paginator(rows, VISITS_TO_A_PAGE).get_page(page)
        self.size = self.page.paginator.count
        recent = list(rows.filter(IS_RESULT).defer("section_names", "section_notes")[:TREND_VISITS])
        self.is_cut = len(recent) == TREND_VISITS < self.size
        kinds = kind_names([*recent, *self.page])
        self.visits = [(row, kinds.get(row.template_id, "")) for row in self.page]
        self.has_pass_marks = any(row.pass_mark is not None for row in self.page)
        series = defaultdict(list)
        for row in recent:
            series[row.template_id, row.percent is not None].append(row)
        self.lines = [
            Line(kinds.get(template, ""), in_percent, self._trend(alike, in_percent))
            for (template, in_percent), alike in series.items()
        ]

    def _trend(self, rows: list[FlatReport], in_percent: bool) -> Trend:
        marks = [row.pass_mark for row in rows[:1] if in_percent and row.pass_mark is not None]
        return Trend([self._point(row) for row in rows[::-1]], in_percent, marks)

    def _point(self, row: FlatReport) -> Point:
        day = row.published_on
        return Point(
            format_date(day, "j M Y") if day else "No date",
            row.result,
            reverse("reports:report", args=[self.scope.team.slug, row.pk]),
            str(row.verdict),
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
