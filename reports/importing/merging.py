"""A stored report with a file's values in it, and what the report would lose by that."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import Any

from reports.importing.batch import DraftBatch
from reports.importing.files.cells import quoted
from reports.importing.files.escapes import unescaped
from reports.importing.files.headings import fold
from reports.importing.options import REPORT_FIELDS
from reports.models import ReportState, SectionState
from reports.text import tidy

Sections = tuple[SectionState, ...]
# Titles that are this much alike are one title, corrected.
ALIKE = 0.88
NUMBERED = re.compile(r" \(\d+\)$")


def merged(stored: ReportState, draft: ReportState, batch: DraftBatch, keep: bool) -> ReportState:
    """What the file has no column for stays. With `keep`, so does what it leaves empty or out."""
    values: dict[str, Any] = {}
    for name, (_, attribute, _) in REPORT_FIELDS.items():
        value = getattr(draft, attribute)
        if name in batch.given and (value or not keep):
            if name == "tags" and batch.adds_tags:
                value |= _as_read(stored.tags)
            if name != "id" and value != _as_read(getattr(stored, attribute)):
                values[attribute] = value
    if draft.pass_mark is not None:
        values["pass_mark"] = draft.pass_mark
    if batch.wide or "section" in batch.given:
        values["sections"] = _sections(stored.sections, draft.sections, batch, keep)
    return stored._replace(**values)


def aligned(stored: Sections, draft: ReportState) -> ReportState:
    """A row of an export, with only the sections that it scores or that its report has.

    There, the second section named “Pipes” is headed “Pipes (2)”.
    """
    places: dict[str, deque[int]] = defaultdict(deque)
    for place, section in enumerate(stored):
        places[" ".join(tidy(section.name).split())].append(place)
    known, new = {}, []
    for section in draft.sections:
        if waiting := places.get(section.name) or places.get(NUMBERED.sub("", section.name)):
            place = waiting.popleft()
            known[place] = section._replace(name=stored[place].name)
        elif section.score is not None:
            new.append(section)
    return draft._replace(sections=(*(known[place] for place in sorted(known)), *new))


def ungarbled(stored: ReportState, draft: ReportState) -> ReportState:
    """Version 0.1.0 stored a workbook's escapes as they stood. These are the same names."""
    if "_x" not in "".join([stored.title, stored.author, *(s.name for s in stored.sections)]):
        return stored
    given = {draft.title, draft.author, *(section.name for section in draft.sections)}

    def read(name: str) -> str:
        return plain if name not in given and (plain := unescaped(name)) in given else name

    sections = tuple(section._replace(name=read(section.name)) for section in stored.sections)
    return stored._replace(title=read(stored.title), author=read(stored.author), sections=sections)


def losses(stored: ReportState, after: ReportState) -> Iterator[str]:
    if stored.subject and not after.subject:
        yield f"its subject {quoted(stored.subject)}"
    if stored.author and not after.author:
        yield f"its author {quoted(stored.author)}"
    for old, new in _paired(stored.sections, after.sections, tidy):
        if new is None:
            yield f"its section {quoted(old.name)}"
        elif old.score is not None and new.score is None:
            yield f"its score of {old.score} for {quoted(old.name)}"


def is_another(stored: ReportState, draft: ReportState) -> bool:
    """Whether more differs than a correction would explain, as when two forms number from 1."""

    def differs(old: Any, new: Any) -> bool:
        return bool(old and new) and fold(str(old)) != fold(str(new))

    pairs = [(old, new) for old, new in _paired(stored.sections, draft.sections, fold) if new]
    author = differs(stored.author, draft.author)
    day = differs(stored.published_on, draft.published_on)
    # A subject that only repeats the title is no further sign.
    subject = (
        stored.subject != stored.title
        and differs(stored.subject, draft.subject)
        and not _is_corrected(fold(stored.subject), fold(draft.subject))
    )
    unrelated = bool(stored.sections and draft.sections and not pairs)
    scored = [(old.score, new.score) for old, new in pairs if None not in (old.score, new.score)]
    changed = sum(old != new for old, new in scored)
    if not differs(stored.title, draft.title):
        return subject + author + day + (unrelated or changed > max(len(scored) / 2, 1)) > 1
    if subject or author or day or unrelated:
        return True
    return changed >= len(scored) / 2 > 0 and not _is_corrected(
        fold(stored.title), fold(draft.title)
    )


def _is_corrected(old: str, new: str) -> bool:
    """“Boiler rom” becomes “Boiler room” that way. “Site 1” does not become “Site 2”."""
    if [c for c in old if c.isdigit()] != [c for c in new if c.isdigit()]:
        return False
    return old in new or new in old or SequenceMatcher(None, old, new).ratio() >= ALIKE


def _sections(stored: Sections, drafted: Sections, batch: DraftBatch, keep: bool) -> Sections:
    key = fold if batch.wide else tidy
    # For these, an empty cell is a value.
    erasing = () if keep else ("score",) if batch.wide else batch.given

    def updated(old: SectionState, new: SectionState) -> SectionState:
        parts = zip(new._fields[1:], new[1:], strict=True)
        given: Any = {p: value for p, value in parts if value not in (None, "") or p in erasing}
        return old._replace(**given)

    from_file = list(_paired(drafted, stored, key))
    if not batch.wide and (not keep or sum(bool(old) for _, old in from_file) == len(stored)):
        return tuple(updated(old, new) if old else new for new, old in from_file)
    kept = [updated(old, new) if new else old for old, new in _paired(stored, drafted, key)]
    return (*kept, *(new for new, old in from_file if not old))


def _paired(
    these: Sections, others: Sections, key: Callable[[str], str]
) -> Iterator[tuple[SectionState, SectionState | None]]:
    """Each with its namesake. The second of a name is paired with the second of that name."""
    namesakes: dict[str, deque[SectionState]] = defaultdict(deque)
    for section in others:
        namesakes[key(section.name)].append(section)
    for section in these:
        waiting = namesakes[key(section.name)]
        yield section, waiting.popleft() if waiting else None


def _as_read(value: Any) -> Any:
    """A stored value as it would come back from an export, which must not count as a change."""
    if isinstance(value, frozenset):
        return frozenset(map(tidy, value))
    return tidy(value) if isinstance(value, str) else value
