"""A stored report with a file's values in it, and what speaks against that."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from reports.importing.batch import DraftBatch
from reports.importing.files.cells import quoted
from reports.importing.files.escapes import unescaped
from reports.importing.files.headings import fold
from reports.importing.options import LABELS, OTHER_FIELDS, REPORT_FIELDS
from reports.importing.values.row_reader import is_empty
from reports.models import ReportState, SectionState
from reports.models.checklist import read_answers
from reports.models.history import SECTION_PARTS, as_text
from reports.text import tidy

Sections = tuple[SectionState, ...]
OWN = [field for field in (*REPORT_FIELDS, *OTHER_FIELDS) if field != "id"]
NAMING = ("title", "subject", "author", "published_on")
NUMBERED = re.compile(r" \(\d+\)$")


def merged(stored: ReportState, draft: ReportState, batch: DraftBatch, keep: bool) -> ReportState:
    """What the file has no column for stays. With `keep`, so does what it leaves empty or out."""
    if not keep and (draft.title or draft.subject) and _shares_no_section(stored, draft):
        return draft._replace(external_id=stored.external_id, title=draft.title or stored.title)
    values: dict[str, Any] = {"template": draft.template or stored.template}
    for name in OWN:
        value, old = getattr(draft, name), _as_read(getattr(stored, name))
        if name == "tags" and (keep or batch.adds_tags):
            value |= old
        erases = name in batch.given and name != "title" and not keep
        if value != old and (erases or not is_empty(value)):
            values[name] = value
    if batch.wide or "section" in batch.given:
        values["sections"] = _sections(stored.sections, draft.sections, batch, keep)
    return stored._replace(**values)


def objections(stored: ReportState, draft: ReportState, after: ReportState) -> Iterator[str]:
    """Why a report is held back. Each completes the sentence "The report would…"."""
    for name in OWN:
        old, new, what = getattr(stored, name), getattr(after, name), LABELS[name].lower()
        if name == "tags":
            lost = sorted(_as_read(old) - _as_read(new))
            yield from (f"lose its tag {quoted(tag)}" for tag in lost)
        elif not is_empty(old) and is_empty(new):
            yield f"lose its {what} {_shown(old)}"
        elif name in NAMING and old and old != new and getattr(draft, name):
            yield f"change its {what} from {_shown(old)} to {_shown(new)}"
    if _shares_no_section(stored, draft):
        yield "share no section with the file's report"
    elif stored.sections != after.sections:
        for old, new in _paired(stored.sections, after.sections, tidy):
            if new is None:
                yield f"lose its section {quoted(old.name)}"
                continue
            for part, was, now in zip(SECTION_PARTS, old, new, strict=True):
                rescored = part == "Answer" and new.score is not None
                if is_empty(now) and not is_empty(was) and not rescored:
                    yield f"lose its {part.lower()} {_shown(was)} for {quoted(old.name)}"


def completed(state: ReportState, checklist: Sequence[SectionState]) -> ReportState:
    """With all the sections of a checklist, in its order, before any others."""
    if not checklist:
        return state
    listed = (own or blank for blank, own in _paired(checklist, state.sections, fold))
    others = (own for own, blank in _paired(state.sections, checklist, fold) if not blank)
    return state._replace(sections=(*listed, *others))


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


def _sections(stored: Sections, drafted: Sections, batch: DraftBatch, keep: bool) -> Sections:
    key = fold if batch.wide else tidy
    # For these, an empty cell is a value.
    erasing = () if keep else ("score",) if batch.wide else batch.given

    def updated(old: SectionState, new: SectionState) -> SectionState:
        parts = zip(new._fields[1:], new[1:], strict=True)
        given: Any = {p: value for p, value in parts if not is_empty(value) or p in erasing}
        return _with_true_answer(old._replace(**given))

    from_file = list(_paired(drafted, stored, key))
    if not batch.wide and (not keep or sum(bool(old) for _, old in from_file) == len(stored)):
        return tuple(updated(old, new) if old else new for new, old in from_file)
    kept = [updated(old, new) if new else old for old, new in _paired(stored, drafted, key)]
    return (*kept, *(new for new, old in from_file if not old))


def _with_true_answer(section: SectionState) -> SectionState:
    """A corrected score takes the one answer that is worth it, or else none."""
    if not section.answer:
        return section
    fitting = [label for label, worth in read_answers(section.answers) if worth == section.score]
    if section.answer in fitting:
        return section
    is_clear = len(fitting) == 1 and section.score is not None
    return section._replace(answer=fitting[0] if is_clear else "")


def _shares_no_section(stored: ReportState, draft: ReportState) -> bool:
    old, new = ({fold(section.name) for section in state.sections} for state in (stored, draft))
    return bool(old and new) and old.isdisjoint(new)


def _shown(value: Any) -> str:
    return quoted(as_text(value) or "")


def _paired(
    these: Sequence[SectionState], others: Sequence[SectionState], key: Callable[[str], str]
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
