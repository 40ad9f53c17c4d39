"""The ids and titles that a file does not give.

Teams have these ids stored, so what goes into one must never change.
"""

import hashlib
import re
import sqlite3
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import compress
from zlib import crc32

from reports import limits
from reports.importing.files.cells import Cell, Row, label
from reports.importing.files.exports import REJECT_HEADINGS
from reports.importing.files.headings import fold
from reports.importing.options import REPORT_FIELDS
from reports.importing.values.dates import time_of_day
from reports.importing.values.row_reader import RowReader, compared
from reports.models import ReportState
from reports.models.history import as_text

# A digest of the rows, their times of day, and a number for the second of equal reports.
MADE_ID = r"^[0-9a-f]{24}(t[0-9]{4})*(-[0-9]+)?$"
# As earlier versions made them, from the values that a report landed with.
FORMER_ID = r"^[0-9a-f]{20}(-[0-9]+)?$"
SHORTEST_TIMED = len("1/2/25 9am")
# So that an id keeps to its length.
MOST_TIMES = 10
DECIMAL = re.compile(r"-?\d+[.,]\d+")
TAKE = "INSERT OR IGNORE INTO digest VALUES (?, 1)"


class Naming:
    def __init__(self, db: sqlite3.Connection, reader: RowReader, taken: Iterable[str]) -> None:
        """`taken` are the ids that other rows of the same original file were given."""
        self.db, self.reader, header = db, reader, reader.table.header
        # The fixed values that tell one report from another.
        fixed = (field for field in REPORT_FIELDS if field in reader.fixed)
        self.fixed = [f"{f}={as_text(compared(f, reader.fixed[f]))}" for f in fixed]
        columns = sorted((fold(h), i) for i, h in enumerate(header) if h not in REJECT_HEADINGS)
        self.names, self.places = [name for name, _ in columns], [place for _, place in columns]
        self.plain = lru_cache(500)(_plain)
        self.db.execute("CREATE TABLE digest (value TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID")
        self.db.executemany(TAKE, zip(taken))

    def of_rows(self, rows: list[Row], fixed: list[str]) -> str:
        """From all that the file says, so that no choice of columns or worths changes it."""
        said, clocks = list(fixed), ""
        for _, cells in rows:
            texts = list(map(self.plain, map(cells.__getitem__, self.places)))
            said += "\0".join(compress(self.names, texts)), "\0".join(filter(None, texts))
            if cells is rows[0][1]:
                found = (time_of_day(text) for text in texts if len(text) >= SHORTEST_TIMED)
                clocks = "".join([f"t{clock}" for clock in found if clock][:MOST_TIMES])
        return digest("\0\0".join(said), 24) + clocks

    def numbered(self, made: str, series: str = "") -> str:
        """Of equal reports, each takes the first number that is free in its series."""
        key, name = [series + made], made
        while not self.db.execute(TAKE, [series + name]).rowcount:
            self.db.execute("UPDATE digest SET count = count + 1 WHERE value = ?", key)
            (count,) = self.db.execute("SELECT count FROM digest WHERE value = ?", key).fetchone()
            name = f"{made}-{count}"
        return name


def spare_ids(state: ReportState) -> list[str]:
    """For a report that is kept beside another of its id, so that its file finds it again."""
    own = f"{state.title}\0{state.subject}\0{state.author}\0{state.published_on}".lower()
    named = crc32(f"{state.external_id}\0{own}".encode())
    names = "\0".join(["", *(section.name for section in state.sections), ""])
    start = state.external_id[: limits.ID_LENGTH - 9]
    return [f"{start}~{named:08x}", f"{start}~{crc32(names.encode(), named):08x}"]


def default_title(state: ReportState, has_id: bool) -> str:
    """Empty for a report that only its line can name."""
    is_bare = has_id and not state.subject
    return state.external_id if is_bare else title_of(state.subject, state.published_on)


def title_of(subject: str, day: date | None) -> str:
    return ", ".join(str(part) for part in (subject, day) if part)


def digest(text: str, length: int = 20) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def _plain(cell: Cell) -> str:
    text = label(cell)
    return text.replace(",", ".").rstrip("0").rstrip(".") if DECIMAL.fullmatch(text) else text
