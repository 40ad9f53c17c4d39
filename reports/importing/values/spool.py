"""Brings each report's rows together, on disk, however they are scattered through a file."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from reports.importing.files.cells import Row

# Neighbouring rows of one report are stored as one record, up to this many.
RUN = 50

BY_FIRST_APPEARANCE = """
    SELECT report.first, run.rows
    FROM (SELECT key, min(rowid) AS first FROM run GROUP BY key) AS report
    JOIN run USING (key)
    ORDER BY report.first, run.rowid
"""


class Spool:
    def __init__(self) -> None:
        # Without a name, SQLite uses a temporary file that goes when the process does.
        self.db = sqlite3.connect("", check_same_thread=False)
        self.db.executescript("""
            PRAGMA journal_mode = OFF;
            PRAGMA temp_store = FILE;
            CREATE TABLE run (key TEXT, rows BLOB);
            CREATE TABLE digest (value TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
        """)

    def close(self) -> None:
        self.db.close()

    def fill(self, keyed_rows: Iterable[tuple[str, Row]]) -> None:
        self.db.executemany("INSERT INTO run VALUES (?, ?)", _runs(keyed_rows))
        self.db.execute("CREATE INDEX run_key ON run (key)")

    def groups(self) -> Iterator[Iterator[Row]]:
        """The rows of each key in file order, and the keys in the order of their first rows."""
        for _, runs in groupby(self.db.execute(BY_FIRST_APPEARANCE), itemgetter(0)):
            yield (row for _, rows in runs for row in marshal.loads(rows))

    def occurrence(self, digest: str) -> int:
        """1 the first time that it is given a digest, 2 the second time, and so on."""
        found = self.db.execute("SELECT count FROM digest WHERE value = ?", [digest]).fetchone()
        count = found[0] + 1 if found else 1
        self.db.execute("REPLACE INTO digest VALUES (?, ?)", [digest, count])
        return count


def _runs(keyed_rows: Iterable[tuple[str, Row]]) -> Iterator[tuple[str, bytes]]:
    for key, neighbours in groupby(keyed_rows, itemgetter(0)):
        while rows := [row for _, row in islice(neighbours, RUN)]:
            yield key, marshal.dumps(rows)
