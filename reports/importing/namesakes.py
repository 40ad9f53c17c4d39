"""Without ids, a row that has changed may be a stored report, corrected, or may be another one.

The stored report that it may be has the same title, subject, author, date, time of day and tags,
and belongs to no other row of the file. That is known only when the whole file has been read.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import islice

from django.contrib.postgres.expressions import ArraySubquery
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet
from django.db.models.functions import Lower

from reports.importing.batch import Draft
from reports.importing.files.cells import label
from reports.importing.naming import title_of
from reports.importing.values.dates import time_of_day
from reports.importing.values.row_reader import BadRow, RowReader
from reports.importing.values.spool import Spool
from reports.models import Author, Report, Subject, Tag
from reports.models.labels import Label, key_of

# Each look-up passes over all of the team's reports.
TITLES_AT_ONCE = 50_000

TABLES = """
    CREATE TABLE stored (id TEXT UNIQUE, name TEXT);
    CREATE INDEX stored_name ON stored (name);
"""
STORE = "INSERT OR IGNORE INTO stored VALUES (?, ?)"
# A stored report that belongs to a row is no other row's namesake.
CLAIM = "UPDATE stored SET name = NULL WHERE id = ?"
AT_THAT_TIME = "SELECT id FROM stored WHERE name = ? AND (instr(id, ?) OR NOT instr(id, 't'))"


class Namesakes:
    def __init__(self, spool: Spool, reader: RowReader) -> None:
        self.spool, self.db, self.reader = spool, spool.db, reader
        self.leaves_columns_out = bool(reader.column_map.left_out)
        self.db.executescript(TABLES)
        self.found = 0
        # A label's kind and a key that it once had → its key now.
        self.renamed: dict[tuple[type[Label], str], str] = {}
        self.key = lru_cache(1_000)(self._key)

    def find(self, team_id: int | None, reports: QuerySet[Report], taken: Iterable[str]) -> None:
        """Among those of the file's titles. `taken` are the ids of the original file's rows."""
        for kind in (Subject, Author, Tag):
            for one in kind.objects.filter(team_id=team_id or 0).exclude(former_keys=[]):
                self.renamed |= {(kind, key): key_of(one.name) for key in one.former_keys}
        titles, reports = self._titles(), reports.alias(lower=Lower("title"))
        while some := set(islice(titles, TITLES_AT_ONCE)):
            # In some locales, PostgreSQL lowers only ASCII.
            titled = reports.filter(Q(title__in=some) | Q(lower__in=set(map(str.lower, some))))
            names = ((made, self._name(*own)) for made, *own in _stored(titled))
            self.found += self.db.executemany(STORE, names).rowcount
        self.db.executemany(CLAIM, zip(taken))

    def waits(self, draft: Draft) -> bool:
        """Whether it may have a namesake, and so must wait for the end of the file."""
        if not self.found or self.db.executemany(CLAIM, zip(draft.ids)).rowcount:
            return False
        return bool(self.paired(draft, claim=False).namesake)

    def paired(self, draft: Draft, claim: bool = True) -> Draft:
        state, cells = draft.state, draft.rows[0][1]
        title = state.title or title_of(state.subject, state.published_on)
        name = self._name(title, state.subject, state.author, state.published_on, state.tags)
        # The time of its date, as a made id holds it. Programs write midnight for no time.
        clocks = (time_of_day(label(cells[i])) for i in self.reader.column_map.of(["published_on"]))
        time = f"t{next(clocks, '')}".removesuffix("0000")
        if not (found := self.db.execute(AT_THAT_TIME, [name, time]).fetchone()):
            return draft
        if claim:
            self.db.execute(CLAIM, found)
        in_doubt = self.leaves_columns_out and not (time != "t" and time in found[0])
        return draft._replace(namesake=found[0], in_doubt=in_doubt)

    def _name(
        self, title: str, subject: str, author: str, day: date | None, tags: Iterable[str]
    ) -> str:
        labels = self.key(Subject, subject), self.key(Author, author)
        return repr([title.lower(), day, labels, sorted({self.key(Tag, tag) for tag in tags})])

    def _key(self, kind: type[Label], name: str | None) -> str:
        return self.renamed.get((kind, key := key_of(name)), key) if name else ""

    def _titles(self) -> Iterator[str]:
        """Those that the file's reports will have, from the first row of each."""
        reader, fields = self.reader, ("title", "subject", "published_on")
        for _, runs in self.spool.groups():
            cells = reader.padded(next(runs).rows[0][1])
            own = (reader.value(field, cells) or reader.defaults[field] for field in fields)
            with suppress(BadRow):
                yield next(own) or title_of(*own)


def _stored(reports: QuerySet[Report]) -> Iterator[tuple]:
    tags = ArraySubquery(Tag.objects.filter(reports=OuterRef("pk")).values("name"))
    fields = ("external_id", "title", "subject__name", "author__name", "published_on")
    with transaction.atomic():  # A cursor that outlives its transaction breaks behind PgBouncer.
        yield from reports.order_by("pk").values_list(*fields, tags).iterator()
