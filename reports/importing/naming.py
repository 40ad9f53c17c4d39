"""The ids and titles that a file does not give.

Teams have these ids stored, so what goes into one must never change.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache

from reports import limits
from reports.importing.files.cells import Cell, Row, label
from reports.importing.files.exports import REJECT_HEADINGS
from reports.importing.files.headings import fold
from reports.importing.values.spool import Spool
from reports.models import ReportState
from reports.models.labels import key_of

# A digest of the rows, their times of day, and a number for the second of equal reports.
MADE_ID = r"^[0-9a-f]{20}(t[0-9]{4})*(-[0-9]+)?$"
CLOCK = re.compile(r"(?<![\d:+-])([01]?\d|2[0-3]):([0-5]\d)(?!\d)(?::[\d.]+)?\s?([ap]\.?m)?", re.I)
DECIMAL = re.compile(r"-?\d+[.,]\d+")
COUNT = """
    INSERT INTO digest VALUES (?, ?)
    ON CONFLICT (value) DO UPDATE SET count = max(count, excluded.count)
"""


class Naming:
    def __init__(self, spool: Spool, header: list[str], taken: Iterable[str]) -> None:
        """`taken` are the ids that other rows of the same original file were given."""
        self.db = spool.db
        self.columns = sorted(
            (fold(name), index) for index, name in enumerate(header) if name not in REJECT_HEADINGS
        )
        self.plain = lru_cache(2_000)(_plain)
        self.db.execute("CREATE TABLE digest (value TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID")
        parts = (name.partition("-") for name in taken)
        self.db.executemany(COUNT, ((made, int(count or 1)) for made, _, count in parts))

    def of_rows(self, rows: list[Row], fixed: list) -> str:
        """From all that the file says, so that no choice of columns or worths changes it."""
        said = [
            [
                (name, text)
                for name, index in self.columns
                if index < len(cells) and (text := self._text(cells[index]))
            ]
            for _, cells in rows
        ]
        clocks = times_in(" ".join(text for _, text in said[0] if ":" in text))[:3]
        return digest(repr([fixed, said])) + "".join(f"t{clock}" for clock in clocks)

    def numbered(self, made: str, series: str = "") -> str:
        """Equal reports are numbered, within their series."""
        key = series + made
        found = self.db.execute("SELECT count FROM digest WHERE value = ?", [key]).fetchone()
        count = found[0] + 1 if found else 1
        self.db.execute(COUNT, [key, count])
        return made if count == 1 else f"{made}-{count}"

    def _text(self, cell: Cell) -> str:
        return _plain(cell) if isinstance(cell, str) and len(cell) > 100 else self.plain(cell)


def spare_ids(state: ReportState) -> list[str]:
    """For a report that is kept beside another of its id, so that its file finds it again."""
    own = [key_of(name) for name in (state.title, state.subject, state.author)]
    named = f"{state.external_id}{own}{state.published_on}"
    whole = named + "".join(f"{section.name}{section.score}" for section in state.sections)
    start = state.external_id[: limits.ID_LENGTH - 7]
    return [f"{start}~{digest(text)[:6]}" for text in (named, f"{whole}.")]


def default_title(state: ReportState, has_id: bool) -> str:
    """Empty for a report that only its line can name."""
    if has_id and not state.subject:
        return state.external_id
    return ", ".join(str(part) for part in (state.subject, state.published_on) if part)


def times_in(text: str) -> list[str]:
    """As HHMM, since a spreadsheet that saves a file again may drop the seconds."""
    return [
        f"{int(hour) % 12 + 12 * (half[0] in 'pP') if half else int(hour):02}{minute}"
        for hour, minute, half in CLOCK.findall(text)
    ]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _plain(cell: Cell) -> str:
    text = label(cell)
    return text.replace(",", ".").rstrip("0").rstrip(".") if DECIMAL.fullmatch(text) else text
