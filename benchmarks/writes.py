"""The writes that the measures make. Those that use Django run in a site's client."""

import random
import select
import time
from contextlib import closing
from datetime import date
from decimal import Decimal
from typing import NamedTuple
from uuid import uuid4

from django.db import connection, transaction

from benchmarks.database import Database
from flatten import operations
from flatten.plan.registry import plan_for
from reports.entry import merging, saving, versions
from reports.models import FlatReport, Report, ReportState, SectionState, Team, Via

SECTIONS = ("Hygiene", "Storage", "Equipment", "Records", "Training")
NEW_SCORE = "score = mod(coalesce(score, 0) + 1, 10)"


class Edit(NamedTuple):
    key: int
    save_ms: float
    wait_ms: float  # From the commit until the flat row is visible.


def announce(table: str, column: str) -> str:
    """Tells the client when a row with an edited text commits, so that nothing has to poll."""
    return f"""
        CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_notify(''flat_row'', NEW.{column}); RETURN NULL; END';
        CREATE TRIGGER announce AFTER INSERT OR UPDATE ON {table}
        FOR EACH ROW WHEN (starts_with(NEW.{column}, 'Edited ')) EXECUTE FUNCTION announce()
    """


def new_report() -> ReportState:
    sections = (SectionState(name, Decimal(random.randrange(11)), Decimal(10)) for name in SECTIONS)
    tags = frozenset({f"kind {random.randrange(29)}", f"region {random.randrange(11)}"})
    title, author = f"Kitchen inspection {uuid4().hex[:8]}", f"Author {random.randrange(200)}"
    return ReportState(uuid4().hex, title, author, date(2025, 6, 1), tags, tuple(sections))


def queue_rebuild() -> None:
    """What `flatten rebuild` does, without the second that a command takes to start."""
    operations.rebuild(plan_for(FlatReport), "bench")


def execute(sql: str) -> None:
    """Through Django's connection, so that the shipped site wakes a worker."""
    with connection.cursor() as cursor:
        cursor.execute(sql)


def edit(key: int) -> tuple[str, float, float]:
    """Change a title and a score as the form does. Gives the title, the start and the commit."""
    report = Report.objects.get(pk=key)
    saved = saving.version_of(report)
    before = saved.state
    first, *rest = before.sections
    rescored = first._replace(score=((first.score or Decimal()) + 1) % 10)
    after = before._replace(title=f"Edited {uuid4().hex}", sections=(rescored, *rest))
    change = merging.Edit(saved._replace(state=after), versions.Opened.of(saved))
    times = [time.perf_counter()]
    with transaction.atomic():
        # Registered first, so that the wake-up comes after the clock has started.
        transaction.on_commit(lambda: times.append(time.perf_counter()))
        saving.update(report.team_id, key, change, who="bench", via=Via.FORM)
    return after.title, times[0], times[1]


def save_by_a_new_author() -> tuple[str, float]:
    """Gives the author's name and the time of the commit."""
    report, times = new_report()._replace(author=f"Edited {uuid4().hex}"), []
    with transaction.atomic():
        transaction.on_commit(lambda: times.append(time.perf_counter()))
        saving.create(Team.objects.get(), report, uuid4(), who="bench", via=Via.FORM)
    return report.author, times[0]


def watched_edits(url: str, size: int, edits: int, pause: float) -> list[Edit]:
    """Edit random reports, each when the last one's flat row is visible and a pause is over."""
    found = []
    with closing(Database(url)) as listener:
        listener.run("LISTEN flat_row")
        heard = listener.connection.notifies
        for key in random.sample(range(1, size + 1), edits):
            time.sleep(pause * random.uniform(1, 1.4))
            title, started, committed = edit(key)
            while title not in [note.payload for note in heard]:
                if not select.select([listener.connection], [], [], 60)[0]:
                    raise SystemExit(f"The edit of report {key} never reached the flat table.")
                listener.connection.poll()
            waited = time.perf_counter() - committed
            heard.clear()
            found.append(Edit(key, 1000 * (committed - started), 1000 * waited))
    return found


def retitle_each(database: Database, size: int, reports: int) -> tuple[list[int], str]:
    """Give random reports one new title, each in a transaction of its own, as saves would."""
    keys, title = random.sample(range(1, size + 1), reports), f"Audit {uuid4().hex[:8]}"
    database.run("SET synchronous_commit = off")
    database.run(f"""
        DO $$ DECLARE key bigint; BEGIN FOREACH key IN ARRAY ARRAY{keys} LOOP
          UPDATE reports_report SET title = '{title}' WHERE id = key; COMMIT;
        END LOOP; END $$
    """)
    database.run("RESET synchronous_commit")
    return keys, title


def rescore(keys: str) -> str:
    """An UPDATE of one section in each of these reports."""
    return f"UPDATE reports_section SET {NEW_SCORE} WHERE position = 1 AND report_id {keys}"


def some_range(size: int, reports: int) -> str:
    first = random.randint(1, size - reports + 1)
    return f"BETWEEN {first} AND {first + reports - 1}"
