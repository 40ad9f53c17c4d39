import random
import select
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from statistics import median

from benchmarks import release
from benchmarks.baselines.handwritten import among
from benchmarks.database import Database, wait_until
from benchmarks.lab import Lab, other_tables
from benchmarks.measures.importing import import_command, write_file
from benchmarks.results import Row, expect, interleave
from benchmarks.schemas.schema import expect_same_rows
from benchmarks.site import Site
from benchmarks.writes import Edit, announce, edit, save_by_a_new_author, watched_edits

EDITS, RATE = 80, 40
PAUSE = 0.1  # Seconds. Closer saves share their wake-ups, and the system is no longer idle.

Edits = Callable[[int, float], list[Edit]]


@contextmanager
def watched(lab: Lab, size: int) -> Iterator[tuple[Site, Edits]]:
    """A site with a warm worker, and a function that makes edits. They are checked at the end."""
    with lab.site(size=size) as site, site.worker():
        keys: list[int] = []

        def edits(count: int, pause: float) -> list[Edit]:
            found = site.call(watched_edits, site.database.url, size, count, pause)
            keys.extend(each.key for each in found)
            return found

        site.database.run(announce("reports_flatreport", "title"))
        edits(10, PAUSE)
        yield site, edits
        site.database.check(among(keys))


def at_moments(write: Callable[[], tuple[str, float]], gaps: list[float]) -> dict[str, float]:
    """The time of each commit, by the text that will announce it."""
    found, start = {}, time.perf_counter()
    for due in accumulate(gaps):
        time.sleep(max(start + due - time.perf_counter(), 0))
        text, committed = write()
        found[text] = committed
    return found


def stream(
    site: Site, write: Callable[[], tuple[str, float]], gaps: list[float]
) -> tuple[list[float], float]:
    """Each write's wait, and their rate. This process listens, on the same clock as the client."""
    seen: dict[str, float] = {}
    with closing(Database(site.database.url)) as listener:
        listener.run("LISTEN flat_row")
        writing, heard = site.client.submit(at_moments, write, gaps), listener.connection.notifies
        while not (writing.done() and writing.result().keys() <= seen.keys()):
            if select.select([listener.connection], [], [], 1)[0]:
                listener.connection.poll()
                for note in heard:
                    seen.setdefault(note.payload, time.perf_counter())
                heard.clear()
            elif writing.done() and time.perf_counter() > max(writing.result().values()) + 60:
                raise SystemExit(f"Of {len(gaps)} writes, {len(seen)} were flattened.")
    commits = writing.result()
    rate = (len(commits) - 1) / (max(commits.values()) - min(commits.values()))
    return [1000 * (seen[text] - committed) for text, committed in commits.items()], rate


def random_gaps(rate: int, seconds: int) -> list[float]:
    gaps = [random.expovariate(1) for _ in range(rate * seconds)]
    scale = seconds / sum(gaps)
    return [gap * scale for gap in gaps]


def edit_next(keys: list[int]) -> tuple[str, float]:
    title, _, committed = edit(keys.pop())
    return title, committed


def latency(lab: Lab) -> Iterator[Row]:
    """From the commit of an edit until its own flat row is visible, beside the last release.

    The application's save, its wake-up and the Procfile's worker, on a tenth of the reports. A
    NOTIFY from the flat table stops the clock. Idle edits are about 120 ms apart. In a stream, one
    client edits at random moments without waiting for flat rows. The versions take turns.
    """
    size = max(lab.size // 10, 1000)
    with release.editor(size) as theirs, watched(lab, size) as (site, edits):
        theirs(count=1)  # Once it answers, its site is ready.
        gaps = random_gaps(RATE, 3)
        keys = random.sample(range(1, size + 1), len(gaps))  # Or one edit could hide another.
        loads: dict[str, dict[str, Callable[[], list[float]]]] = {
            "idle": {
                "ours": lambda: [each.wait_ms for each in edits(EDITS // 2, PAUSE)],
                "theirs": lambda: theirs(count=EDITS // 2),
            },
            f"{RATE} a second": {
                "ours": lambda: stream(site, partial(edit_next, keys), gaps)[0],
                "theirs": lambda: theirs(gaps=gaps),
            },
        }
        for load, variants in loads.items():
            ms = {name: list(chain(*each)) for name, each in interleave(variants, 2).items()}
            yield (now := Row.p95(load, ms["ours"], "ms"))
            yield (before := Row.p95(f"{load}, {release.NAME}", ms["theirs"], "ms"))
            yield Row(f"{load}, over {release.NAME}", now.value / before.value, "×").at_most(1.5)
        site.database.wait_drained()
        site.database.check()


def chained(lab: Lab) -> Iterator[Row]:
    """From the commit of a new report until it is counted in a table that reads the flat table.

    One client saves at random moments for ten seconds, on a tenth of the reports. The Procfile's
    worker keeps all the application's tables. Each report has an author of its own, and a NOTIFY
    from that author's group stops the clock.
    """
    stored = "SELECT author_name, sum(reports) FROM reports_monthlyauthors GROUP BY 1"
    wanted = """
        SELECT name, count(*) FROM reports_report
        LEFT JOIN reports_author AS author ON author.id = author_id GROUP BY 1
    """
    with lab.site(size=max(lab.size // 10, 1000)) as site, site.worker():
        site.manage("flatten", "rebuild", *other_tables(site.database))
        site.database.wait_drained()
        site.database.run("ANALYZE")
        site.database.run(announce("reports_monthlyauthors", "author_name"))
        stream(site, save_by_a_new_author, random_gaps(10, 1))
        for rate, limit in ((RATE, 100), (3 * RATE, 1000)):
            waits, reached = stream(site, save_by_a_new_author, random_gaps(rate, 10))
            site.database.wait_drained()
            yield Row.p95(f"{rate} saves a second", waits, "ms").at_most(limit)
            yield Row("the rate that the client reached", reached, "a second").at_least(0.95 * rate)
        expect_same_rows(site.database, stored, wanted)


@contextmanager
def rebuilding(site: Site) -> Iterator[Callable[[], bool]]:
    site.database.run("TRUNCATE reports_flatreport")
    site.manage("flatten", "rebuild")
    yield lambda: not site.database.is_drained()


@contextmanager
def importing(site: Site, path: Path) -> Iterator[Callable[[], bool]]:
    newest = "SELECT max(id) FROM reports_report"
    before = site.database.value(newest)
    with site.process(import_command(path, f"after-{before}")) as process:
        wait_until("the import to write", lambda: site.database.value(newest) > before, 120)
        yield lambda: process.poll() is None
        expect("the status of import_reports", process.wait(600), 0)


def busy(lab: Lab) -> Iterator[Row]:
    """From the commit of an edit until its flat row is visible, during bulk work.

    The rebuild starts from an empty table, so it writes every row. The import is import_reports.
    Each is repeated as needed, and an edit counts only if the work was still going on after it.
    """
    with lab.site() as site, site.worker():
        database, path = site.database, write_file(lab, site.database)
        database.run(announce("reports_flatreport", "title"))
        site.call(watched_edits, database.url, lab.size, 10, PAUSE)
        for name, work in (
            ("during an import", partial(importing, site, path)),
            ("during a rebuild", partial(rebuilding, site)),
        ):
            waits: list[float] = []
            for _ in range(20):
                if len(waits) >= EDITS:
                    break
                database.wait_drained()
                with work() as going_on:
                    while len(waits) < EDITS and going_on():
                        [made] = site.call(watched_edits, database.url, lab.size, 1, PAUSE / 2)
                        waits += [made.wait_ms] * going_on()
                        database.check(f"= {made.key}")
            if not waits:
                raise SystemExit(f"No edit fitted in {name}. Use more reports.")
            yield Row.p95(name, waits, "ms").at_most(250)


def growth(lab: Lab) -> Iterator[Row]:
    """One edit, from the start of its save until its flat row is visible, at two sizes.

    Two databases, one a tenth of the other, each with its own worker. They take turns.
    """

    def one_round(edits: Edits) -> float:
        return median(each.save_ms + each.wait_ms for each in edits(8, PAUSE))

    large, small = f"{lab.size:,} reports", f"{lab.size // 10:,} reports"
    with watched(lab, lab.size) as (_, many), watched(lab, lab.size // 10) as (_, few):
        ms = interleave({large: partial(one_round, many), small: partial(one_round, few)}, 6)
    for name in ms:
        yield Row.median(name, ms[name], "ms")
    yield Row.ratio(f"{large}, over {small}", ms[large], ms[small]).at_most(1.5)
