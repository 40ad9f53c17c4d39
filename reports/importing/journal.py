"""What an import wrote, batch by batch, so that it can be undone and its rejects can follow it."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from reports.importing.batch import DraftBatch
from reports.importing.changes import Changes
from reports.models import ReportState, Upload


class Entry(NamedTuple):
    pk: int
    # Of the report as the import left it.
    fingerprint: str
    # None for a report that the import created.
    before: ReportState | None


def record(upload: Upload, batch: DraftBatch, changes: Changes, created: list[int]) -> None:
    entries = [
        *(Entry(pk, fingerprint(s), None) for pk, s in zip(created, changes.created, strict=True)),
        *(Entry(pk, fingerprint(after), before) for pk, before, after in changes.updated),
    ]
    ids = [] if "id" in batch.given else [draft.state.external_id for draft in batch.drafts]
    if entries or ids:
        text = json.dumps(entries, default=ReportState.plain)
        upload.journal.create(entries=text, made_ids=" ".join(ids))


def entries(text: str) -> list[Entry]:
    return [
        Entry(pk, mark, ReportState.from_json(before) if before else None)
        for pk, mark, before in json.loads(text)
    ]


def made_ids(upload: Upload | None) -> Iterator[str]:
    """The ids made from content in this import, and in those whose rejects it corrected."""
    while upload:
        for pk in list(upload.journal.values_list("pk", flat=True)):
            for text in upload.journal.filter(pk=pk).values_list("made_ids", flat=True):
                yield from text.split()
        upload = upload.origin


def fingerprint(state: ReportState) -> str:
    """Goes by content, not by version, so that undoing a later import makes way for this one."""
    values = state._replace(sections=())
    own = [sorted(v) if isinstance(v, frozenset) else v for v in values if v]
    # `or 0`, because PostgreSQL has no negative zero.
    sections = [
        f"{name}\0{score is not None and (score or 0)}\0{top is not None and (top or 0)}\0{notes}"
        for name, score, top, notes in state.sections
    ]
    return blake2b("\0".join([repr(own), *sections]).encode(), digest_size=9).hexdigest()
