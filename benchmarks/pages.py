"""How fast the application's pages answer, and how much memory an export takes.

    .venv/bin/python benchmarks/pages.py [--reports 100000] [--runs 9]
    .venv/bin/python benchmarks/pages.py --runs 5 --only pages
    .venv/bin/python benchmarks/pages.py --reports 1000000 --only months

It starts throw-away servers, and times whole requests in this process: middleware, queries and
rendering. Each answer is checked against the source tables. Exits 1 if a target is missed.
"""

import argparse
import io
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
from collections.abc import Iterable, Iterator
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

from benchmarks.baselines import handwritten  # noqa: E402
from devenv.postgres import THROW_AWAY, Postgres  # noqa: E402
from devenv.redis import Redis  # noqa: E402

LIST_MS, MONTHS_MS, TASKS_MS, FILTERED_MS, SUBJECTS_MS = 100, 150, 200, 278, 500
GROWTH_MB = 10  # How much more memory ten times the rows may take.
PAGE_SIZE = 50

# The large team's reports, worked out from the sources without the flat table.
ORACLE = """
    CREATE TABLE oracle AS
    SELECT report.id, title, author.name AS author, published_on AS date,
        subject.name AS subject, template_id, total, round(100 * total / maximum, 2) AS percent,
        unanswered, unanswered AND NOT critical AS incomplete,
        CASE WHEN critical THEN false WHEN NOT unanswered
            THEN round(100 * total / maximum, 2) >= 45 END AS passed
    FROM reports_report AS report
    LEFT JOIN (
        SELECT report_id, sum(score) AS total,
            sum(max_score) FILTER (WHERE score IS NOT NULL) AS maximum,
            bool_or(critical AND score < max_score IS TRUE) AS critical,
            bool_or(required AND score IS NULL) AS unanswered
        FROM reports_section GROUP BY report_id
    ) AS scored ON report_id = report.id
    JOIN reports_subject AS subject ON subject.id = subject_id
    JOIN reports_author AS author ON author.id = author_id
    JOIN reports_team AS team ON team.id = report.team_id AND team.slug = 'large'
"""
HEADLINES = """
    SELECT count(*), round(avg(percent), 2), round(100 * avg(passed::int), 2),
        count(*) FILTER (WHERE NOT passed), nullif(count(*) FILTER (WHERE incomplete), 0),
        min(percent), max(percent)
    FROM oracle WHERE {condition}
"""
WORST_SECTION = """
    SELECT name, round(100 * sum(score) / sum(max_score), 2) FROM reports_section
    WHERE score IS NOT NULL AND report_id IN (SELECT id FROM oracle WHERE {condition})
    GROUP BY name ORDER BY sum(score) / sum(max_score), name LIMIT 1
"""
FALLS = """
    SELECT subject FROM (
        SELECT DISTINCT ON (subject) subject, change FROM (
            SELECT *, percent - lead(percent) OVER alike AS change
            FROM oracle WHERE percent IS NOT NULL AND NOT incomplete
            WINDOW alike AS (
                PARTITION BY subject, template_id ORDER BY date DESC NULLS LAST, id DESC
            )
        ) AS changes WHERE {condition} ORDER BY subject, date DESC NULLS LAST, id DESC
    ) AS latest ORDER BY change, subject COLLATE "und-x-icu" LIMIT 50
"""
FOLLOW_UPS = {
    "show=open": "closed_on IS NULL",
    "show=open&who=me": "closed_on IS NULL AND assignee_id IS NOT NULL",
    "show=overdue": "closed_on IS NULL AND due_on < current_date",
    "show=closed": "closed_on IS NOT NULL",
    "show=closed&page=300": "closed_on IS NOT NULL",
}
AUDITS = "oracle WHERE template_id IN (SELECT template_id FROM reports_schedule)"
OVERDUE = f"""
    SELECT count(*) FROM (
        SELECT FROM {AUDITS} AND NOT unanswered
        GROUP BY subject HAVING max(date) + 400 < current_date
    ) AS late
"""
LAST_AUDIT = f"""
    SELECT id, template_id FROM {AUDITS} AND subject = 'Site 7'
    ORDER BY date DESC NULLS LAST, id DESC LIMIT 1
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
    "whole months": (
        "date_from=2022-02-01&date_to=2025-11-30",
        "date BETWEEN '2022-02-01' AND '2025-11-30'",
    ),
    "nearly all days": ("date_from=2022-01-02", "date >= '2022-01-02'"),
    "failed": ("result=failed", "NOT passed"),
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
    "-result": "percent DESC NULLS LAST, total DESC NULLS LAST, id DESC",
}


def fetch(sql: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def check(name: str, found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"Wrong result for {name}: {found!r}, not {expected!r}")


def load(sizes: dict[str, int]) -> None:
    from django.contrib.auth.models import User

    from reports.models import Team

    # Without triggers or key checks, and with the flat table filled in one statement.
    call_command("migrate", verbosity=0)
    call_command("flatten", "uninstall", stdout=io.StringIO())
    viewer, editor = (User.objects.create(username=role) for role in ("viewer", "editor"))
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        for slug, reports in sizes.items():
            team = Team.objects.create(name=slug, slug=slug)
            team.memberships.create(user=viewer, role="viewer")
            member = team.memberships.create(user=editor, role="editor")
            script = (HERE / "pages.sql").read_text("utf-8")
            cursor.execute(script, {"team": team.pk, "reports": reports, "member": member.pk})
        cursor.execute(f"{handwritten.SETTINGS}; {handwritten.insert()}; ANALYZE; RESET ALL")
        call_command("migrate", verbosity=0)
        cursor.execute("DELETE FROM flatten_outbox WHERE \"table\" = 'reports.FlatReport'")
        call_command("flatten", "drain")
        cursor.execute(ORACLE)
        cursor.execute("VACUUM ANALYZE")


def signed_in(role: str = "viewer") -> Client:
    from django.contrib.auth.models import User

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=role), "django.contrib.auth.backends.ModelBackend")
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
    verdict = f"  {'under' if median < target else 'OVER'} {target} ms"
    print(f"{name:48}{median:6.0f} ms  ({min(times):.0f} to {max(times):.0f}){verdict}", flush=True)
    return response.text, median < target


def lists(client: Client, reports: int, runs: int) -> Iterator[bool]:
    last = -(-reports // PAGE_SIZE)
    cases = [("everything", sort, page) for sort in ORDERS for page in (1, last // 2, last)]
    cases += [(name, sort, 1) for name in list(SELECTIONS)[1:] for sort in ("", "title", "-result")]
    for selection, sort, page in cases:
        query, condition = SELECTIONS[selection]
        name = f"list: {selection}, {sort or 'last added'}, page {page}"
        url = f"/teams/large/?{query}&sort={sort}&page={page}"
        html, met = timed(client, name, url, runs, LIST_MS)
        expected = fetch(
            f"SELECT id FROM oracle WHERE {condition} ORDER BY {ORDERS[sort]} "
            f"LIMIT {PAGE_SIZE} OFFSET {(page - 1) * PAGE_SIZE}"
        )
        listed = re.findall(r'<td class="title">\s*<a href="[^"]*/(\d+)/"', html)
        check(name, [(int(key),) for key in listed], expected)
        yield met


def figures_on(html: str) -> list[Decimal]:
    tiles = html.partition('class="figures tiles')[2].partition("</dl>")[0]
    shown = re.findall(r"<dd>(?:<a .*?>)?([\d,.]+)", tiles)
    return [Decimal(figure.replace(",", "")) for figure in shown]


def dashboards(client: Client, runs: int, selections: Iterable[str], target: int) -> Iterator[bool]:
    for selection in selections:
        query, condition = SELECTIONS[selection]
        name = f"dashboard: {selection}"
        html, met = timed(client, name, f"/teams/large/dashboard/?{query}", runs, target)
        [expected] = fetch(HEADLINES.format(condition=condition))
        check(name, figures_on(html), [figure for figure in expected if figure is not None])
        worst = re.findall(r'section/\?[^"]*name=(\w+)&.*?([\d.]+)%(?:<span|</b>)', html, re.S)
        expected = fetch(WORST_SECTION.format(condition=condition))[0]
        check(name, (worst[0][0], Decimal(worst[0][1])), expected)
        yield met


def subjects(client: Client, runs: int) -> Iterator[bool]:
    for selection in ("everything", "tag", "search, every report"):
        query, condition = SELECTIONS[selection]
        name = f"subjects: {selection}"
        html, met = timed(client, name, f"/teams/large/subjects/?{query}", runs, SUBJECTS_MS)
        listed = re.findall(r'<td class="name">\s*<a .*?>(.*?)</a>', html)
        check(name, [(each,) for each in listed], fetch(FALLS.format(condition=condition)))
        yield met
    url = re.findall(r'<td class="name">\s*<a href="([^"?]*)', html)[0]
    html, met = timed(client, "subject: one of them", url, runs, TASKS_MS)
    visits = fetch(f"SELECT count(*) FROM oracle WHERE subject = '{listed[0]}'")
    check(url, [(int(n),) for n in re.findall(r"(\d+) visits?, the latest", html)], visits)
    yield met
    name, url = "section: everything", "/teams/large/dashboard/section/?name=Records"
    html, met = timed(client, name, url, runs, SUBJECTS_MS)
    scored = "reports_section JOIN oracle ON oracle.id = report_id WHERE name = 'Records'"
    check(name, [(figures_on(html)[1],)], fetch(f"SELECT count(score) FROM {scored}"))
    yield met


def tasks(client: Client, runs: int) -> Iterator[bool]:
    def count_on(html: str) -> list[tuple[int]]:
        return [(int(n.replace(",", "")),) for n in re.findall(r'id="count">([\d,]+)', html)]

    for query, condition in FOLLOW_UPS.items():
        name = f"follow-ups: {query}"
        html, met = timed(client, name, f"/teams/large/follow-ups/?{query}", runs, TASKS_MS)
        rows = f"reports_followup JOIN oracle ON oracle.id = report_id WHERE {condition}"
        check(name, count_on(html), fetch(f"SELECT count(*) FROM {rows}"))
        yield met
    html, met = timed(client, "due: 1,999 subjects", "/teams/large/due/", runs, TASKS_MS)
    check("due", count_on(html), fetch(OVERDUE))
    yield met
    [(report, template)] = fetch(LAST_AUDIT)
    url = f"/teams/large/last-visit/?subject=Site+7&template={template}"
    html, met = timed(client, "last visit: one subject", url, runs, TASKS_MS)
    check("last visit", re.findall(r"/reports/(\d+)/", html)[:1], [str(report)])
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
    parser.add_argument(
        "--only",
        choices=["months", "pages"],
        help="only what reads the grouped tables, or all but the exports",
    )
    options = parser.parse_args()
    sizes = {"small": min(options.reports // 10, 10_000), "large": options.reports}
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
        met = [*dashboards(client, options.runs, ["everything", "whole months"], MONTHS_MS)]
        if options.only != "months":
            filtered = ["tag", "nearly all days", "search, every report", "search, rare"]
            met += dashboards(client, options.runs, filtered, FILTERED_MS)
            met += subjects(client, options.runs)
            met += tasks(signed_in("editor"), options.runs)
            met += lists(client, options.reports, options.runs)
        if not options.only:
            met += exports(sizes, Path(scratch))
        connection.close()
    print(f"{sum(met)} of {len(met)} targets met.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
