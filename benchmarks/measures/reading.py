import re
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

from benchmarks import writes
from benchmarks.lab import QUICK, Lab
from benchmarks.results import Row, expect, interleave
from devenv import ROOT
from reports.models import FlatReport, Team
from reports.models.flat import alphabetical

FIRST_PAGE = """
    SELECT id, title FROM reports_report ORDER BY title COLLATE "und-x-icu", id LIMIT 50
"""
FIGURE = re.compile(r"^(.+?) *(\d+) (ms|MB)  (?:\(.+\)  \w+ (\d+) ms|in .*)", re.M)


def first_page(fresh: bool) -> tuple[float, list[tuple[int, str | None]]]:
    rows = FlatReport.objects.fresh() if fresh else FlatReport.objects.all()
    rows = rows.filter(team=Team.objects.get()).order_by(alphabetical("title"), "pk")
    started = time.perf_counter()
    page = list(rows[:50])
    return 1000 * (time.perf_counter() - started), [(row.pk, row.title) for row in page]


def fresh(lab: Lab) -> Iterator[Row]:
    """The first 50 reports by title, through fresh() and through a plain read.

    No worker runs. The pending changes move reports onto that page, which only fresh() shows.
    """
    with lab.site() as site:
        stored, pending = site.database.run(FIRST_PAGE), 0
        for wanted in (0, 100, min(lab.size, 10_000)):
            if wanted:
                writes.retitle_each(site.database, lab.size, wanted - pending)
            pending, current = wanted, site.database.run(FIRST_PAGE)

            def read(fresh: bool, expected: object) -> float:
                ms, page = site.call(first_page, fresh)
                expect(f"the page, with fresh={fresh}", page, expected)
                return ms

            variants = {
                "fresh()": partial(read, True, current),
                "plain": partial(read, False, stored),
            }
            interleave(variants, 1)
            ms = interleave(variants, 5 if pending > 100 else 15)
            for name in ms:
                yield Row.median(f"{name}, {pending:,} pending", ms[name], "ms")
            yield Row.ratio(f"fresh() over plain, {pending:,} pending", ms["fresh()"], ms["plain"])


def pages(lab: Lab) -> Iterator[Row]:
    """The list, search, dashboard, Subjects and export, at 10,000 to 100,000 reports.

    This is benchmarks/pages.py, which has servers of its own. It times whole requests inside
    one process, five times each: every sort, filter and depth, in one team. Filters and search
    read all of a team's rows, so their times grow with the team.
    """
    reports = min(max(lab.size, 10_000), QUICK)  # With fewer, its rare search finds nothing.
    script = [sys.executable, str(ROOT / "benchmarks" / "pages.py"), "--runs=5"]
    done = subprocess.run([*script, f"--reports={reports}"], stdout=subprocess.PIPE, text=True)
    if "targets met" not in done.stdout:
        raise SystemExit(f"benchmarks/pages.py failed:\n{done.stdout}")
    kinds: dict[tuple[str, int], list[int]] = {}
    for label, value, unit, target in FIGURE.findall(done.stdout):
        if unit == "MB":
            yield Row(f"{label}, memory", int(value), unit)
        else:
            kind = "search" if label.startswith("list: search") else label.partition(":")[0]
            kind += ", whole months" * (kind == "dashboard" and target == "150")
            kinds.setdefault((kind, int(target)), []).append(int(value))
    for (kind, limit), ms in kinds.items():
        slowest = Row(f"{kind}, its slowest case", max(ms), "ms", f"the fastest: {min(ms)} ms")
        yield slowest.below(limit)
    peaks = [int(value) for _, value, unit, _ in FIGURE.findall(done.stdout) if unit == "MB"]
    growth = max(large - small for small, large in zip(peaks[::2], peaks[1::2], strict=True))
    yield Row("export: more memory for ten times the rows", growth, "MB").below(10)
