"""What an import wrote, batch by batch, so that it can be undone and its rejects can follow it."""

import json
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from reports.importing.batch import to_json
from reports.models import ReportState, Upload, writing

# A report's key, what it was before unless it is new, and what it is now.
Written = tuple[int, ReportState | None, ReportState]


class Entry(NamedTuple):
    pk: int
    # Of the report as the import left it. Its labels are apart, as they may since be renamed.
    fingerprint: str
    labels: tuple[str, str, frozenset[str]]
    # None for a report that the import created.
    before: ReportState | None


def record(upload: Upload, written: Iterable[Written], ids: list[str]) -> None:
    entries = [
        Entry(pk, fingerprint(after), (after.subject, after.author, after.tags), before)
        for pk, before, after in written
    ]
    if entries or ids:
        upload.journal.create(entries=to_json(entries), made_ids=" ".join(filter(None, ids)))


def entries(text: str) -> list[Entry]:
    return [
        Entry(pk, mark, (subject, author, frozenset(tags)), old and ReportState.from_json(old))
        for pk, mark, (subject, author, tags), old in json.loads(text)
    ]


def untouched(team_id: int, entries: list[Entry], stored: dict[int, ReportState]) -> set[int]:
    """The reports that are as the import left them, but for labels that were renamed or merged."""
    same = [e for e in entries if e.pk in stored and fingerprint(stored[e.pk]) == e.fingerprint]
    left = [
        stored[pk]._replace(subject=subject, author=author, tags=tags)
        for pk, _, (subject, author, tags), _ in same
    ]
    spelled = writing.respelled(team_id, left)
    return {e.pk for e, state in zip(same, spelled, strict=True) if state == stored[e.pk]}


def made_ids(upload: Upload | None) -> Iterator[str]:
    """The ids made from content in this import, and in those whose rejects it corrected."""
    while upload:
        for pk in list(upload.journal.values_list("pk", flat=True)):
            for text in upload.journal.filter(pk=pk).values_list("made_ids", flat=True):
                yield from text.split()
        upload = upload.origin


def fingerprint(state: ReportState) -> str:
    """Goes by content, not by version, so that undoing a later import makes way for this one."""
    own = f"{state.external_id}\0{state.title}\0{state.published_on}\0{state.pass_mark}"
    # `or 0`, because PostgreSQL has no negative zero.
    sections = [
        f"{name}\0{score is not None and (score or 0)}\0{top is not None and (top or 0)}\0{notes}"
        for name, score, top, notes, *_ in state.sections
    ]
    # Only where there are any, so that the journals of earlier versions still match.
    sections += [repr((n, s[4:])) for n, s in enumerate(state.sections) if any(s[4:])]
    sections += [state.comment] if state.comment else []
    return blake2b("\0".join([own, *sections]).encode(), digest_size=9).hexdigest()
