"""Brings each report's rows together, on disk, however they are scattered through a file."""

import marshal
import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from reports import limits
from reports.importing.files.cells import Row, weight
from reports.importing.refusal import MAX_REPORT_TEXT, OverLimit

BY_FIRST_APPEARANCE = """
    SELECT key, run.rowid, run.rows
    FROM (SELECT key, min(rowid) AS first FROM run GROUP BY key {having}) AS report
    JOIN run USING (key)
    ORDER BY report.first, run.rowid
"""
# The first run of a key whose first runs, which later steps hold at once, weigh too much.
TOO_HEAVY = """
    SELECT (SELECT rows FROM run WHERE rowid = first)
    FROM (SELECT key, min(rowid) AS first FROM run GROUP BY key HAVING sum(weight) > ?1) AS report
    WHERE ?1 < (
        SELECT sum(weight)
        FROM (SELECT weight FROM run WHERE key = report.key ORDER BY rowid LIMIT ?2)
    )
"""
UNEVEN = "HAVING min(variant) < max(variant) OR min(variant) = 0"


class Run(NamedTuple):
    """Neighbouring rows with the same report cells. Runs are numbered in the file's order."""

    number: int
    rows: list[Row]


class Spool:
    def __init__(self) -> None:
        # Without a name, SQLite uses a temporary file that goes when the process does.
        self.db = sqlite3.connect("", check_same_thread=False)
        self.db.executescript("""
            PRAGMA journal_mode = OFF;
            PRAGMA temp_store = FILE;
            CREATE TABLE run (key TEXT, variant INTEGER, weight INTEGER, rows BLOB);
            CREATE TABLE aside (line INTEGER PRIMARY KEY, record BLOB);
        """)

    def close(self) -> None:
        self.db.close()

    def fill(self, runs: Iterable[tuple[str, int, list[Row]]]) -> None:
        """Runs of a key differ in `variant` if their report cells differ. 0 marks a suspect one."""
        packed = ((key, variant, rows, marshal.dumps(rows)) for key, variant, rows in runs)
        records = ((key, variant, weight(rows, blob), blob) for key, variant, rows, blob in packed)
        self.db.executemany("INSERT INTO run VALUES (?, ?, ?, ?)", records)
        self.db.execute("CREATE INDEX run_key ON run (key, variant, weight)")
        if heavy := self.db.execute(TOO_HEAVY, [MAX_REPORT_TEXT, limits.MAX_SECTIONS]).fetchone():
            where = f"The report on line {marshal.loads(heavy[0])[0][0]}"
            raise OverLimit(MAX_REPORT_TEXT, "bytes in its rows", where)

    def groups(self, *, uneven: bool = False) -> Iterator[tuple[str, Iterator[Run]]]:
        """The runs of each key in file order, and the keys in the order of their first rows."""
        records = self.db.execute(BY_FIRST_APPEARANCE.format(having=UNEVEN * uneven))
        for key, runs in groupby(records, itemgetter(0)):
            yield key, (Run(number, marshal.loads(rows)) for _, number, rows in runs)

    def neighbours(self, run: Run) -> list[str]:
        """The keys of the rows just above and below."""
        around = [run.number - 1, run.number + 1]
        return [k for (k,) in self.db.execute("SELECT key FROM run WHERE rowid IN (?, ?)", around)]

    def set_aside(self, line: int, record: object) -> None:
        """Until `aside` gives them back, in the order of their lines."""
        self.db.execute("INSERT INTO aside VALUES (?, ?)", [line, pickle.dumps(record)])

    def aside(self) -> Iterator[Any]:
        for (record,) in self.db.execute("SELECT record FROM aside ORDER BY line"):
            yield pickle.loads(record)
