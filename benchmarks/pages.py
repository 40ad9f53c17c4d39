"""How fast the list, search and dashboard answer, and how much memory an export takes.

    .venv/bin/python benchmarks/pages.py [--reports 100000] [--runs 9]

It starts throw-away servers, and times whole requests in this process: middleware, queries and
rendering. Each answer is checked against the source tables. Exits 1 if a target is missed.
"""

import argparse
import logging
import multiprocessing
import os
import re
import resource
import statistics
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parent / "bin")]

from devenv.postgres import THROW_AWAY, Postgres  # noqa: E402
from devenv.redis import Redis  # noqa: E402

LIST_MS, DASHBOARD_MS = 100, 500
GROWTH_MB = 10  # How much more memory ten times the rows may take.
PAGE_SIZE = 50

# The large team's reports, worked out from the sources without the flat table.
ORACLE = """
    CREATE TABLE oracle AS
    SELECT report.id, title, author.name AS author, published_on AS date,
        (SELECT sum(score) FROM reports_section WHERE report_id = report.id) AS total,
        (SELECT round(100 * sum(score) / sum(max_score), 2) FROM reports_section
         WHERE report_id = report.id AND score IS NOT NULL) AS percent
    FROM reports_report AS report
    JOIN reports_author AS author ON author.id = author_id
    JOIN reports_team AS team ON team.id = report.team_id AND team.slug = 'large'
"""
TAGGED = """id IN (
    SELECT report_id FROM reports_report_tags JOIN reports_tag AS tag ON tag.id = tag_id
    WHERE tag.name = 'region 3'
)"""

# A query string, and the condition that selects the same reports from the oracle.
SELECTIONS = {
    "everything": ("", "true"),
    "author": ("author=Author+7", "author = 'Author 7'"),
    "tag": ("tag=region+3", TAGGED),
    "dates and totals": (
        "date_from=2023-01-01&date_to=2024-12-31&score_min=20",
        "date BETWEEN '2023-01-01' AND '2024-12-31' AND total >= 20",
    ),
    "search, every report": ("q=training", "true"),
    "search, common": ("q=cafe+audit", "title LIKE 'Café%'"),
    "search, rare": ("q=zeppelin", "title LIKE '%zeppelin%'"),
    "search, absent": ("q=submarine", "false"),
    "search, Japanese": ("q=工場点検", "title LIKE '東京%'"),
    "search, one character": ("q=京", "title LIKE '東京%'"),
}
ORDERS = {
    "": "id DESC",
    "title": 'title COLLATE "und-x-icu", id',
    "-author": 'author COLLATE "und-x-icu" DESC, id DESC',
    "-date": "date DESC NULLS LAST, id DESC",
    "-total": "total DESC NULLS LAST, id DESC",
}


def fetch(sql: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def check(name: str, found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"Wrong result for {name}: {found!r}, not {expected!r}")


def load(sizes: dict[str, int]) -> None:
    from reports.models import Team

    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        for slug, reports in sizes.items():
            team = Team.objects.create(name=slug, slug=slug)
            script = (HERE / "pages.sql").read_text("utf-8")
            cursor.execute(script, {"team": team.pk, "reports": reports})
        call_command("flatten", "drain")
        cursor.execute(ORACLE)
        cursor.execute("VACUUM ANALYZE")


def signed_in() -> Client:
    from django.contrib.auth.models import User

    from reports.models import Team

    user, new = User.objects.get_or_create(username="viewer")
    for team in Team.objects.all() if new else []:
        team.memberships.create(user=user, role="viewer")
    client = Client(headers={"host": "localhost"})
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def timed(client: Client, name: str, url: str, runs: int, target: int) -> tuple[str, bool]:
    """Prints the times, and returns the page and whether the median met the target."""
    response = client.get(url)
    check(name, response.status_code, 200)
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        client.get(url)
        times.append(1000 * (time.perf_counter() - start))
    median = statistics.median(times)
    verdict = "" if median < target else f"  over {target} ms"
    print(f"{name:48}{median:6.0f} ms  ({min(times):.0f} to {max(times):.0f}){verdict}", flush=True)
    return response.text, median < target


def lists(client: Client, reports: int, runs: int) -> Iterator[bool]:
    last = -(-reports // PAGE_SIZE)
    cases = [("everything", sort, page) for sort in ORDERS for page in (1, last // 2, last)]
    cases += [(name, sort, 1) for name in list(SELECTIONS)[1:] for sort in ("", "title", "-total")]
    for selection, sort, page in cases:
        query, condition = SELECTIONS[selection]
        name = f"list: {selection}, {sort or 'newest'}, page {page}"
        url = f"/teams/large/?{query}&sort={sort}&page={page}"
        html, met = timed(client, name, url, runs, LIST_MS)
        expected = fetch(
            f"SELECT id FROM oracle WHERE {condition} ORDER BY {ORDERS[sort]} "
            f"LIMIT {PAGE_SIZE} OFFSET {(page - 1) * PAGE_SIZE}"
        )
        listed = re.findall(r'<td class="title">\s*<a href="[^"]*/(\d+)/"', html)
        check(name, [(int(key),) for key in listed], expected)
        yield met


def dashboards(client: Client, runs: int) -> Iterator[bool]:
    for selection in ("everything", "tag", "search, every report", "search, rare"):
        query, condition = SELECTIONS[selection]
        name = f"dashboard: {selection}"
        html, met = timed(client, name, f"/teams/large/dashboard/?{query}", runs, DASHBOARD_MS)
        [(reports, *percents)] = fetch(
            "SELECT count(*), round(avg(percent), 2), min(percent), max(percent) "
            f"FROM oracle WHERE {condition}"
        )
        shown = [Decimal(each.replace(",", "")) for each in re.findall("<dd>(.*?)%?</dd>", html)]
        check(name, shown, [reports, *percents])
        yield met


def download(slug: str, extension: str, path: Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MB of a process that does nothing else."""
    django.setup()
    client, start = signed_in(), time.perf_counter()
    with path.open("wb") as file:
        file.writelines(client.get(f"/teams/{slug}/export/?rows=sections&format={extension}"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, peak / (2**20 if sys.platform == "darwin" else 2**10)


def rows_in(path: Path) -> int:
    if path.suffix == ".csv":
        return path.read_bytes().count(b"\r\n")
    return zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml").count(b"</row>")


def exports(sizes: dict[str, int], scratch: Path) -> Iterator[bool]:
    # A child of this process would inherit its peak, and so hide its own.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        for extension in ("csv", "xlsx"):
            peaks, path = [], scratch / f"export.{extension}"
            for slug, reports in sizes.items():
                name = f"export: {5 * reports:,} sections as {extension}"
                seconds, peak = pool.submit(download, slug, extension, path).result()
                check(name, rows_in(path), 5 * reports + 1)
                print(f"{name:48}{peak:6.0f} MB  in {seconds:.1f} s", flush=True)
                peaks.append(peak)
            yield peaks[-1] - peaks[0] < GROWTH_MB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    sizes = {"small": options.reports // 10, "large": options.reports}
    with (
        tempfile.TemporaryDirectory(prefix="flatten-bench-") as scratch,
        Postgres(Path(scratch, "postgres"), **THROW_AWAY) as postgres,
        Redis(Path(scratch, "redis")) as redis,
    ):
        # The production settings, but with plain HTTP and static files that need no collecting.
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        os.environ.update(DATABASE_URL=postgres.url, REDIS_URL=redis.url, DEBUG="0")
        django.setup()
        logging.getLogger("flatten").setLevel(logging.WARNING)
        load(sizes)
        client = signed_in()
        met = [
            *lists(client, options.reports, options.runs),
            *dashboards(client, options.runs),
            *exports(sizes, Path(scratch)),
        ]
        connection.close()
    print(f"{sum(met)} of {len(met)} targets met.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
