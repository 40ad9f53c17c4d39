"""Without ids, a row that has changed may be a stored report, corrected, or may be another one.

The stored report that it may be has the same title, subject, author, date and tags, and belongs
to no other row of the file. That is known only when the whole file has been read.
"""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from reports.importing.batch import Draft, DraftBatch
from reports.importing.files.cells import label
from reports.importing.naming import times_in
from reports.models.labels import key_of

# Takes titles. Gives the id, title, subject, author, date and tags of reports with made ids.
Finder = Callable[[list[str]], Iterable[tuple]]
# Each look-up passes over all of the team's reports.
TITLES_AT_ONCE = 50_000

TABLES = """
    CREATE TABLE batch (drafts BLOB);
    CREATE TABLE title (text TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE claimed (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE stored (id TEXT UNIQUE, name TEXT);
    CREATE INDEX stored_name ON stored (name);
"""
CLAIM = "INSERT OR IGNORE INTO claimed VALUES (?)"


def with_namesakes(
    db: sqlite3.Connection,
    batches: Iterable[DraftBatch],
    find: Finder,
    taken: Iterable[str],
    date_column: int | None,
) -> Iterator[DraftBatch]:
    """Calls `find` before it gives the first batch. `taken` are ids that belong to other rows."""
    db.executescript(TABLES)
    db.executemany(CLAIM, zip(taken))
    for batch in batches:
        db.execute("INSERT INTO batch VALUES (?)", [pickle.dumps(batch)])
        db.executemany(CLAIM, zip(batch.ids))
        titles = {d.state.title or d.title for d in batch.drafts if d.is_named}
        db.executemany("INSERT OR IGNORE INTO title VALUES (?)", zip(titles))
    wanted = db.execute("SELECT text FROM title")
    while some := wanted.fetchmany(TITLES_AT_ONCE):
        found = ((made, _name(*own)) for made, *own in find([title for (title,) in some]))
        db.executemany("INSERT INTO stored VALUES (?, ?)", found)
    db.execute("UPDATE stored SET name = NULL WHERE id IN claimed")
    unclaimed = db.execute("SELECT 1 FROM stored WHERE name NOT NULL").fetchone()
    for (packed,) in db.execute("SELECT drafts FROM batch ORDER BY rowid"):
        batch = pickle.loads(packed)
        if unclaimed:
            batch.drafts = [_paired(db, draft, date_column) for draft in batch.drafts]
        yield batch


def _paired(db: sqlite3.Connection, draft: Draft, date_column: int | None) -> Draft:
    if any(db.execute("SELECT 1 FROM stored WHERE id = ?", [i]).fetchone() for i in draft.ids):
        return draft
    state, cells = draft.state, draft.rows[0][1]
    name = _name(
        state.title or draft.title, state.subject, state.author, state.published_on, state.tags
    )
    clock = times_in(label(cells[date_column]))[:1] if date_column is not None else []
    # A date with another time of day is another visit.
    found = db.execute(
        "SELECT id FROM stored WHERE name = ? AND (instr(id, ?) OR NOT instr(id, 't')) LIMIT 1",
        [name, "t" + "".join(clock)],
    ).fetchone()
    if not found:
        return draft
    db.execute("UPDATE stored SET name = NULL WHERE id = ?", found)
    return draft._replace(namesake=found[0])


def _name(title: str, subject: str, author: str, day: date | None, tags: Iterable[str]) -> str:
    return repr(
        [title, key_of(subject or ""), key_of(author or ""), day, sorted(map(key_of, tags))]
    )
