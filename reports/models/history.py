"""Who changed what in a report, and when."""

import json
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from difflib import SequenceMatcher
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection, models
from django.db.models.functions import Now

from reports import limits
from reports.models.report import Report, Section

# What changed, its old value and its new one. None stands for no value.
Difference = tuple[str, str | None, str | None]
# For each section after a change, its index before the change, or None if it is new.
Origins = Sequence[int | None]

# A report's values other than its sections, and what its history calls them.
OWN_FIELDS = {
    "external_id": "Id",
    "title": "Title",
    "subject": "Subject",
    "author": "Author",
    "published_on": "Date",
    "tags": "Tags",
    "pass_mark": "Pass mark",
    "comment": "Comment",
    "template": "Template",
}
# The same for the values of a `SectionState`, in their order.
SECTION_PARTS = (
    *("Name", "Score", "Maximum", "Notes", "Answer", "Answers"),
    *("Critical mark", "Required mark", "Heading", "Guidance"),
)


class Via(models.TextChoices):
    FORM = "form"
    ADMIN = "admin"
    IMPORT = "import"
    UNDO = "undo"
    MENDING = "mending"  # Deleting, restoring, tagging in bulk, and the page of names.


class SectionState(NamedTuple):
    name: str
    score: Decimal | None = None
    max_score: Decimal | None = None
    notes: str = ""
    answer: str = ""
    answers: str = ""
    critical: bool = False
    required: bool = False
    heading: str = ""
    guidance: str = ""

    def __str__(self) -> str:
        score = as_text(self.score) or "unscored"
        maximum = "" if self.max_score is None else f" of {as_text(self.max_score)}"
        answer = f"{self.answer}, " if self.answer else ""
        return answer + score + maximum + (f" ({self.notes})" if self.notes else "")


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
    comment: str = ""
    template: int | None = None  # Its key.

    @classmethod
    def load(cls, report_ids: Collection[int]) -> dict[int, "ReportState"]:
        """The stored states of any number of reports, in three queries."""
        return cls.load_with_keys(report_ids)[0]

    @classmethod
    def load_with_keys(
        cls, report_ids: Collection[int]
    ) -> tuple[dict[int, "ReportState"], dict[int, list[int]]]:
        """Also gives the keys of each report's sections."""
        tags = defaultdict(set)
        tagged = Report.tags.through.objects.filter(report_id__in=report_ids)
        for pk, name in tagged.values_list("report_id", "tag__name"):
            tags[pk].add(name)
        sections, keys = defaultdict(list), defaultdict(list)
        rows = Section.objects.filter(report_id__in=report_ids)
        for pk, key, *values in rows.values_list("report_id", "pk", *SectionState._fields):
            keys[pk].append(key)
            sections[pk].append(SectionState(*values))
        reports = Report.with_deleted.filter(pk__in=report_ids).values_list(
            "pk",
            "external_id",
            "title",
            "author__name",
            "published_on",
            "subject__name",
            "pass_mark",
            "comment",
            "template",
        )
        states = {
            pk: cls(
                external_id,
                title,
                author or "",
                day,
                frozenset(tags[pk]),
                tuple(sections[pk]),
                subject or "",
                mark,
                comment,
                template,
            )
            for pk, external_id, title, author, day, subject, mark, comment, template in reports
        }
        return states, keys

    @classmethod
    def from_json(cls, values: list[Any]) -> "ReportState":
        """Reads what `json.dumps(state, default=ReportState.plain)` wrote, in any version."""
        external_id, title, author, day, tags, sections, *later = values
        subject, pass_mark, *rest = later or ("", None)
        return cls(
            external_id,
            title,
            author,
            date.fromisoformat(day) if day else None,
            frozenset(tags),
            tuple(
                SectionState(name, score and Decimal(score), maximum and Decimal(maximum), *more)
                for name, score, maximum, *more in sections
            ),
            subject,
            pass_mark and Decimal(pass_mark),
            *rest,
        )

    @staticmethod
    def plain(value: frozenset[str] | Decimal | date) -> list[str] | str:
        """A report's values that JSON has no type for."""
        return sorted(value) if isinstance(value, frozenset) else str(value)

    def differences(
        self,
        after: "ReportState",
        origins: Origins | None = None,
        templates: Mapping[Any, str] = {},
    ) -> list[Difference]:
        """`templates` gives the name for a template's key."""
        own = attrgetter(*OWN_FIELDS)
        old, new = own(self), own(after)
        if self.template != after.template:
            old, new = (
                (*values, key and templates.get(key, "a deleted template"))
                for *values, key in (old, new)
            )
        return [
            *_changed(OWN_FIELDS.values(), old, new),
            *section_differences(self.sections, after.sections, origins),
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


def as_text(value: object) -> str | None:
    if isinstance(value, Decimal):
        return f"{value:.{limits.SCORE_PLACES}f}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, frozenset):
        value = "; ".join(sorted(value))
    return None if value in (None, "") else str(value)


def _changed(
    labels: Collection[str], before: Collection[object], after: Collection[object]
) -> Iterator[Difference]:
    for label, old, new in zip(labels, before, after, strict=True):
        if old != new:
            yield label, as_text(old), as_text(new)


def section_labels(name: str) -> list[str]:
    return [f"{part} of “{name}”" for part in SECTION_PARTS]


def guess_origins(before: Sequence[SectionState], after: Sequence[SectionState]) -> Origins:
    """For a writer that cannot say which section is which, such as an import.

    Sections pair by name. Of the rest, one counts as renamed only if nothing else of it changed,
    and no other section could be meant.
    """
    if [section.name for section in before] == [section.name for section in after]:
        return range(len(after))
    by_name: defaultdict[str, deque[int]] = defaultdict(deque)
    for index, section in enumerate(before):
        by_name[section.name].append(index)
    origins = [by_name[s.name].popleft() if by_name[s.name] else None for s in after]
    gone, new = defaultdict(list), defaultdict(list)
    for index in set(range(len(before))) - set(origins):
        gone[before[index][1:]].append(index)
    for place, origin in enumerate(origins):
        if origin is None:
            new[after[place][1:]].append(place)
    for values, places in new.items():
        if len(places) == len(gone[values]) == 1:
            origins[places[0]] = gone[values][0]
    return origins


def section_differences(
    before: Sequence[SectionState], after: Sequence[SectionState], origins: Origins | None
) -> Iterator[Difference]:
    if origins is None:
        origins = guess_origins(before, after)
    kept = [origin for origin in origins if origin is not None]
    moved = _out_of_order(kept)
    for place, (origin, new) in enumerate(zip(origins, after, strict=True)):
        if origin is None:
            yield f"Section “{new.name}”", None, str(new)
            continue
        if origin in moved:
            yield f"Position of “{new.name}”", str(origin + 1), str(place + 1)
        if before[origin] != new:
            yield from _changed(section_labels(new.name), before[origin], new)
    for origin in sorted(set(range(len(before))) - set(kept)):
        yield f"Section “{before[origin].name}”", str(before[origin]), None


def _out_of_order(numbers: list[int]) -> set[int]:
    """The few that were moved, and not the many that they pushed along."""
    if numbers == (ordered := sorted(numbers)):
        return set()
    blocks = SequenceMatcher(None, ordered, numbers).get_matching_blocks()
    return set(numbers) - {n for start, _, size in blocks for n in ordered[start : start + size]}
