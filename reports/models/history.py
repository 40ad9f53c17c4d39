"""Who changed what in a report, and when."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection, models
from django.db.models.functions import Now

from reports import limits
from reports.models.report import Report, Section

# What changed, its old value and its new one. None stands for no value.
Difference = tuple[str, str | None, str | None]

# A report's values other than its sections, and what its history calls them.
OWN_FIELDS = {
    "external_id": "Id",
    "title": "Title",
    "subject": "Subject",
    "author": "Author",
    "published_on": "Date",
    "tags": "Tags",
    "pass_mark": "Pass mark",
}


class Via(models.TextChoices):
    FORM = "form"
    ADMIN = "admin"
    IMPORT = "import"
    UNDO = "undo"


class SectionState(NamedTuple):
    name: str
    score: Decimal | None = None
    max_score: Decimal | None = None
    notes: str = ""

    def __str__(self) -> str:
        score = _text(self.score) or "unscored"
        maximum = "" if self.max_score is None else f" of {_text(self.max_score)}"
        return score + maximum + (f" ({self.notes})" if self.notes else "")


class ReportState(NamedTuple):
    """All that a person can see of a report. Two equal states need no write."""

    external_id: str
    title: str
    author: str
    published_on: date | None
    tags: frozenset[str]
    sections: tuple[SectionState, ...]
    subject: str = ""
    pass_mark: Decimal | None = None

    @classmethod
    def load(cls, report_ids: Collection[int]) -> dict[int, "ReportState"]:
        """The stored states of any number of reports, in three queries."""
        tags = defaultdict(set)
        tagged = Report.tags.through.objects.filter(report_id__in=report_ids)
        for pk, name in tagged.values_list("report_id", "tag__name"):
            tags[pk].add(name)
        sections = defaultdict(list)
        rows = Section.objects.filter(report_id__in=report_ids)
        for pk, *values in rows.values_list("report_id", *SectionState._fields):
            sections[pk].append(SectionState(*values))
        reports = Report.objects.filter(pk__in=report_ids).values_list(
            "pk",
            "external_id",
            "title",
            "author__name",
            "published_on",
            "subject__name",
            "pass_mark",
        )
        return {
            pk: cls(
                external_id,
                title,
                author or "",
                day,
                frozenset(tags[pk]),
                tuple(sections[pk]),
                subject or "",
                mark,
            )
            for pk, external_id, title, author, day, subject, mark in reports
        }

    @classmethod
    def from_json(cls, values: list[Any]) -> "ReportState":
        """Reads what `json.dumps(state, default=ReportState.plain)` wrote, in any version."""
        external_id, title, author, day, tags, sections, *later = values
        subject, pass_mark = later or ("", None)
        return cls(
            external_id,
            title,
            author,
            date.fromisoformat(day) if day else None,
            frozenset(tags),
            tuple(
                SectionState(name, score and Decimal(score), maximum and Decimal(maximum), notes)
                for name, score, maximum, notes in sections
            ),
            subject,
            pass_mark and Decimal(pass_mark),
        )

    @staticmethod
    def plain(value: frozenset[str] | Decimal | date) -> list[str] | str:
        """A report's values that JSON has no type for."""
        return sorted(value) if isinstance(value, frozenset) else str(value)

    def differences(self, after: "ReportState") -> list[Difference]:
        own = attrgetter(*OWN_FIELDS)
        return [
            *_changed(OWN_FIELDS.values(), own(self), own(after)),
            *section_differences(self.sections, after.sections),
        ]


class Revision(models.Model):
    """One change to one report. The revision that created it lists no differences."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="revisions")
    at = models.DateTimeField(db_default=Now())
    # A name, not a key: it outlives the account, and costs an import no look-up.
    who = models.TextField(blank=True, help_text="Empty for a management command.")
    via = models.CharField(max_length=10, choices=Via)
    differences = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"{'Changed' if self.differences else 'Created'} through {self.via}"

    @classmethod
    def add_to_each(
        cls, reports: models.QuerySet[Report], difference: Difference, *, who: str, via: str
    ) -> None:
        """Records the same change in any number of reports, with one statement."""
        keys, parameters = reports.values("pk").query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {cls._meta.db_table} (who, via, differences, report_id) "
                f"SELECT %s, %s, %s::jsonb, * FROM ({keys}) AS reports",
                [who, str(via), json.dumps([difference]), *parameters],
            )


def _text(value: object) -> str | None:
    if isinstance(value, Decimal):
        return f"{value:.{limits.SCORE_PLACES}f}"
    if isinstance(value, frozenset):
        value = "; ".join(sorted(value))
    return None if value in (None, "") else str(value)


def _changed(
    labels: Collection[str], before: Collection[object], after: Collection[object]
) -> Iterator[Difference]:
    for label, old, new in zip(labels, before, after, strict=True):
        if old != new:
            yield label, _text(old), _text(new)


def section_differences(
    before: tuple[SectionState, ...], after: tuple[SectionState, ...]
) -> Iterator[Difference]:
    """Lines sections up by name, so that inserting one does not show the rest as changed."""
    matcher = SequenceMatcher(None, [s.name for s in before], [s.name for s in after])
    pairs = [
        pair
        for _, i, i_end, j, j_end in matcher.get_opcodes()
        for pair in zip_longest(range(i, i_end), range(j, j_end))
    ]
    removed = [i for i, j in pairs if j is None]
    for i, j in pairs:
        if j is None:
            continue
        new = after[j]
        if i is None:
            i = next((i for i in removed if before[i].name == new.name), None)
            if i is None:
                yield f"Section “{new.name}”", None, str(new)
                continue
            removed.remove(i)
            yield f"Position of “{new.name}”", str(i + 1), str(j + 1)
        labels = [f"{part} of “{new.name}”" for part in ("Name", "Score", "Maximum", "Notes")]
        yield from _changed(labels, before[i], new)
    for i in removed:
        yield f"Section “{before[i].name}”", str(before[i]), None
