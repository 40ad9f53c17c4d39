import random
import select
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from statistics import median

from benchmarks.baselines.handwritten import among
from benchmarks.database import Database, wait_until
from benchmarks.lab import Lab
from benchmarks.measures.importing import import_command, write_file
from benchmarks.results import Row, expect, interleave
from benchmarks.site import Site
from benchmarks.writes import ANNOUNCE, Edit, edit, watched_edits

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

        site.database.run(ANNOUNCE)
        edits(10, PAUSE)
        yield site, edits
        site.database.check(among(keys))


def idle(lab: Lab) -> Iterator[Row]:
    """From the commit of an edit until its flat row is visible, with nothing else to do.

    The application's save, its wake-up and the Procfile's worker. A NOTIFY from the flat table
    stops the clock. Edits are about 120 ms apart, or else each follows the last one's flat row.
    """
    with watched(lab, lab.size) as (_, edits):
        yield Row.p95("idle", [each.wait_ms for each in edits(EDITS, PAUSE)], "ms").at_most(25)
        yield Row.p95("back to back", [each.wait_ms for each in edits(30, 0)], "ms")


def edit_at(size: int, gaps: list[float]) -> dict[str, tuple[int, float]]:
    """The key of each edit and the time of its commit, by its title."""
    found, start = {}, time.perf_counter()
    for key, due in zip(
        random.sample(range(1, size + 1), len(gaps)), accumulate(gaps), strict=True
    ):
        time.sleep(max(start + due - time.perf_counter(), 0))
        title, _, committed = edit(key)
        found[title] = key, committed
    return found


def stream(site: Site, size: int, gaps: list[float]) -> list[float]:
    """Each edit's wait. This process listens, on the same clock as the client that edits."""
    seen: dict[str, float] = {}
    with closing(Database(site.database.url)) as listener:
        listener.run("LISTEN flat_row")
        writing, heard = site.client.submit(edit_at, size, gaps), listener.connection.notifies
        while len(seen) < len(gaps):
            if not select.select([listener.connection], [], [], 60)[0]:
                raise SystemExit(f"Of {len(writing.result())} edits, {len(seen)} were flattened.")
            listener.connection.poll()
            seen |= dict.fromkeys((note.payload for note in heard), time.perf_counter())
            heard.clear()
    edits = writing.result()
    site.database.check(among(key for key, _ in edits.values()))
    return [1000 * (seen[title] - committed) for title, (_, committed) in edits.items()]


def steady(lab: Lab) -> Iterator[Row]:
    """From the commit of an edit until its flat row is visible, in a stream of edits.

    As `latency`, but one client keeps to a rate without waiting for flat rows: evenly spaced, or
    at random moments. Three rounds of 120 edits each take turns with lone edits.
    """
    even, random_moments = f"{RATE} a second", f"{RATE} a second, at random moments"
    with watched(lab, lab.size) as (site, edits):
        variants = {
            "alone": lambda: [each.wait_ms for each in edits(15, PAUSE)],
            even: lambda: stream(site, lab.size, [1 / RATE] * 120),
            random_moments: lambda: stream(
                site, lab.size, [random.expovariate(RATE) for _ in range(120)]
            ),
        }
        ms = {name: list(chain(*rounds)) for name, rounds in interleave(variants, 3).items()}
    yield (alone := Row.median("a lone edit, median", ms["alone"], "ms"))
    for name in (even, random_moments):
        yield (tail := Row.p95(name, ms[name], "ms"))
        yield Row(f"{tail.label}, over a lone edit", tail.value / alone.value, "×").at_most(3)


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
        database.run(ANNOUNCE)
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
