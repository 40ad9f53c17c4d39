"""Ids made from content, by which the same file finds its reports again.

Teams have these ids stored, so what goes into one must never change.
"""

import hashlib
import json
from collections.abc import Iterable

from reports.importing.files.headings import fold
from reports.importing.values.spool import Spool
from reports.models import ReportState

COUNT = """
    INSERT INTO digest VALUES (?, ?)
    ON CONFLICT (value) DO UPDATE SET count = max(count, excluded.count)
"""


class Naming:
    def __init__(self, spool: Spool, wide: bool, taken: Iterable[str]) -> None:
        """`taken` are the ids that other rows of the same original file were given."""
        self.db, self.wide = spool.db, wide
        self.db.execute("CREATE TABLE digest (value TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID")
        parts = (name.partition("-") for name in taken)
        self.db.executemany(COUNT, ((digest, int(count or 1)) for digest, _, count in parts))

    def next_id(self, state: ReportState, series: str = "") -> str:
        """Equal reports are numbered, within their series."""
        digest = self._digest(state)
        key = series + digest
        found = self.db.execute("SELECT count FROM digest WHERE value = ?", [key]).fetchone()
        count = found[0] + 1 if found else 1
        self.db.execute(COUNT, [key, count])
        return digest if count == 1 else f"{digest}-{count}"

    def _digest(self, state: ReportState) -> str:
        sections: list = [section[:4] for section in state.sections]
        if self.wide:  # whatever the order and the case of the columns
            sections = sorted((fold(section.name), section.score) for section in state.sections)
        own = ["", state.title, state.author, state.published_on, sorted(state.tags)]
        own += [state.subject] if state.subject else []
        content = json.dumps([own, sections], default=str)
        return hashlib.sha256(content.encode()).hexdigest()[:20]
