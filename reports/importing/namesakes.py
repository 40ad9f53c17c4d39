"""Without ids, a row that has changed may be a stored report, corrected, or may be another one.

The stored report that it may be has the same title, subject, author, date, time of day and tags,
and belongs to no other row of the file. That is known only when the whole file has been read.
"""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice

from django.contrib.postgres.expressions import ArraySubquery
from django.db import transaction
from django.db.models import OuterRef, QuerySet

from reports.importing.batch import Draft
from reports.importing.files.cells import label
from reports.importing.naming import default_title
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.dates import time_of_day
from reports.models import Report, Tag
from reports.models.labels import key_of

# Each look-up passes over all of the team's reports.
TITLES_AT_ONCE = 50_000

TABLES = """
    CREATE TABLE stored (id TEXT UNIQUE, name TEXT);
    CREATE INDEX stored_name ON stored (name);
    CREATE TABLE waiting (name TEXT, draft BLOB);
"""
# A stored report that belongs to a row is no other row's namesake.
CLAIM = "UPDATE stored SET name = NULL WHERE id = ?"
AT_THAT_TIME = "SELECT id FROM stored WHERE name = ? AND (instr(id, ?) OR NOT instr(id, 't'))"


class Namesakes:
    def __init__(self, db: sqlite3.Connection, column_map: ColumnMap) -> None:
        self.db, self.column_map = db, column_map
        self.leaves_columns_out = bool(column_map.left_out)
        self.db.executescript(TABLES)
        self.found = 0

    def find(self, reports: QuerySet[Report], titles: Iterator[str], taken: Iterable[str]) -> None:
        """Among those of the file's titles. `taken` are the ids of the original file's rows."""
        while some := set(islice(titles, TITLES_AT_ONCE)):
            names = _names(reports.filter(title__in=some))
            stored = self.db.executemany("INSERT OR IGNORE INTO stored VALUES (?, ?)", names)
            self.found += stored.rowcount
        self.db.executemany(CLAIM, zip(taken))

    def waits(self, draft: Draft) -> bool:
        """Keeps a draft that may have a namesake, for `paired`."""
        if not self.found or self.db.executemany(CLAIM, zip(draft.ids)).rowcount:
            return False
        state = draft.state
        title = state.title or default_title(state, False)
        name = _name(title, state.subject, state.author, state.published_on, state.tags)
        if not self.db.execute(AT_THAT_TIME, [name, self._time(draft)]).fetchone():
            return False
        self.db.execute("INSERT INTO waiting VALUES (?, ?)", [name, pickle.dumps(draft)])
        return True

    def paired(self) -> Iterator[Draft]:
        for name, packed in self.db.execute("SELECT name, draft FROM waiting ORDER BY rowid"):
            time = self._time(draft := pickle.loads(packed))
            if found := self.db.execute(AT_THAT_TIME, [name, time]).fetchone():
                self.db.execute(CLAIM, found)
                in_doubt = self.leaves_columns_out and not (time != "t" and time in found[0])
                draft = draft._replace(namesake=found[0], in_doubt=in_doubt)
            yield draft

    def _time(self, draft: Draft) -> str:
        """That of its date, as a made id holds it. Programs write midnight for no time."""
        day, cells = self.column_map.columns.get("published_on"), draft.rows[0][1]
        clock = time_of_day(label(cells[day])) if day is not None else ""
        return f"t{clock}".removesuffix("0000")


def _names(reports: QuerySet[Report]) -> Iterator[tuple[str, str]]:
    tags = ArraySubquery(Tag.objects.filter(reports=OuterRef("pk")).values("name"))
    fields = ("external_id", "title", "subject__name", "author__name", "published_on")
    with transaction.atomic():  # A cursor that outlives its transaction breaks behind PgBouncer.
        for made, *own in reports.order_by("pk").values_list(*fields, tags).iterator():
            yield made, _name(*own)


def _name(title: str, subject: str, author: str, day: date | None, tags: Iterable[str]) -> str:
    return repr(
        [title, key_of(subject or ""), key_of(author or ""), day, sorted(map(key_of, tags))]
    )
