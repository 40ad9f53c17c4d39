import time
from collections.abc import Iterator
from functools import partial
from statistics import median
from uuid import uuid4

from django.db import connection, transaction

from benchmarks.lab import Lab
from benchmarks.results import Row, expect, interleave
from benchmarks.writes import new_report
from reports.entry import saving
from reports.models import Author, Tag, Team, Via

ROUNDS, SAVES = 60, 20


def through_orm() -> float:
    team, times = Team.objects.get(), []
    for report in [new_report() for _ in range(SAVES)]:
        started = time.perf_counter()
        saving.create(team, report, uuid4(), who="bench", via=Via.FORM)
        times.append(time.perf_counter() - started)
    return 1000 * median(times)


def through_sql() -> float:
    team, times = Team.objects.get(), []
    authors = dict(Author.objects.values_list("name", "pk"))
    tags = dict(Tag.objects.values_list("name", "pk"))
    for report in [new_report() for _ in range(SAVES)]:
        started = time.perf_counter()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO reports_report (team_id, external_id, title, author_id, published_on) "
                "VALUES (%s, %s, %s, %s, current_date) RETURNING id",
                [team.pk, report.external_id, report.title, authors[report.author]],
            )
            [key] = cursor.fetchone()
            cursor.execute(
                "INSERT INTO reports_report_tags (report_id, tag_id) VALUES %s, %s",
                [(key, tags[name]) for name in report.tags],
            )
            cursor.execute(
                "INSERT INTO reports_section (report_id, position, name, score, max_score, notes) "
                "VALUES %s, %s, %s, %s, %s",
                [(key, place, *section[:4]) for place, section in enumerate(report.sections)],
            )
        times.append(time.perf_counter() - started)
    return 1000 * median(times)


def save(lab: Lab) -> Iterator[Row]:
    """A transaction that saves a new report with 5 sections and 2 tags.

    With triggers and wake-ups against neither. No worker runs, so this is the writer's own cost.
    The ORM save is the application's, history included; raw SQL is three INSERTs. Each figure is
    the median of 60 rounds' medians.
    """
    with lab.site() as ours, lab.site("none") as plain:
        for name, way, most in (("ORM save", through_orm, 1.2), ("raw SQL", through_sql, 1.3)):
            variants = {"ours": partial(ours.call, way), "plain": partial(plain.call, way)}
            interleave(variants, 1)
            ms = interleave(variants, ROUNDS)
            yield Row.median(name, ms["ours"], "ms")
            yield Row.ratio(f"{name}, over no triggers", ms["ours"], ms["plain"]).at_most(most)
        for site in (ours, plain):
            saved = site.database.value("SELECT count(*) FROM reports_report") - lab.size
            expect("reports saved", saved, 2 * (ROUNDS + 1) * SAVES)
        expect("the baseline's outbox is empty", plain.database.is_drained(), True)
        ours.manage("flatten", "drain")
        ours.database.check(f"> {lab.size}")
