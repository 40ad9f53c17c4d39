"""The same writes for one library, on an empty database. Prints its figures as JSON.

Each app's models.py has the models, and four hooks: `saving` goes around a report's save,
`announce` tells the library of a bulk update, `settle` finishes what is pending, and `rebuild`.
"""

import json
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from statistics import median
from typing import Any

import dj_database_url
import django
from celery import Celery
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.db.models import F

UPDATED, SAVES, WRITERS, BURSTS, BURST = 200, 9, 8, 10, 20
LOAD = """
    INSERT INTO {app}_author (name) SELECT 'Author ' || n FROM generate_series(1, {authors}) AS n;
    INSERT INTO {app}_tag (name) SELECT 'tag ' || n FROM generate_series(1, 40) AS n;
    INSERT INTO {app}_report (name, author_id)
    SELECT 'Report ' || n, 1 + mod(n, {authors}) FROM generate_series(1, {reports}) AS n;
    INSERT INTO {app}_report_tags (report_id, tag_id)
    SELECT id, unnest(ARRAY[1 + mod(id, 29), 30 + mod(id, 11)]) FROM {app}_report;
    INSERT INTO {app}_section (report_id, name, score)
    SELECT id, 'Section ' || n, mod(id * n, 10) FROM {app}_report, generate_series(1, 5) AS n;
    ANALYZE
"""
EXPECTED = """
    SELECT report.id, author.name,
      (SELECT count(*) FROM {app}_section WHERE report_id = report.id),
      (SELECT sum(score) FROM {app}_section WHERE report_id = report.id),
      (SELECT string_agg(name, ';' ORDER BY name) FROM {app}_report_tags
       JOIN {app}_tag AS tag ON tag.id = tag_id WHERE report_id = report.id)
    FROM {app}_report AS report JOIN {app}_author AS author ON author.id = author_id
"""


def start(app: str, reports: int) -> Any:
    Celery(broker=os.environ["REDIS_URL"]).set_default()  # flatten's saves send their wake-ups.
    library = filter(find_spec, [app.removeprefix("with_")])
    settings.configure(
        INSTALLED_APPS=["django.contrib.contenttypes", *library, f"benchmarks.peers.{app}"],
        DATABASES={"default": dj_database_url.config()},
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        COMPUTEDFIELDS_FASTUPDATE=True,
    )
    django.setup()
    call_command("migrate", run_syncdb=True, verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute(LOAD.format(app=app, authors=50, reports=reports))
    return import_module(f"benchmarks.peers.{app}.models")


def timed(*steps: Callable[[], object]) -> float:
    started = time.perf_counter()
    for step in steps:
        step()
    return 1000 * (time.perf_counter() - started)


def burst(app: str, key: int) -> int:
    """Saves one section again and again. Gives how many of those saves lost a deadlock."""
    section = import_module(f"benchmarks.peers.{app}.models").Section.objects.get(pk=key)
    deadlocks = 0
    for _ in range(BURST):
        section.score += 1
        try:
            with transaction.atomic():
                section.save()
        except OperationalError as error:
            if error.__cause__.pgcode != "40P01":
                raise
            deadlocks += 1
    return deadlocks


def contended(app: str, models: Any) -> dict[str, float]:
    """Each writer is a process with a section of its own, all in one report."""
    report = models.Report.objects.first()
    jobs = [(app, report.sections.create(name="Busy", score=0).pk) for _ in range(WRITERS)]
    connection.close()
    seconds, deadlocks, wrong = 0.0, 0, 0
    with multiprocessing.get_context("fork").Pool(WRITERS) as writers:
        writers.starmap(burst, jobs, 1)
        for _ in range(BURSTS):
            started = time.perf_counter()
            deadlocks += sum(writers.starmap(burst, jobs, 1))
            seconds += time.perf_counter() - started
            models.settle()
            total = sum(report.sections.values_list("score", flat=True))
            wrong += models.Flat.objects.get(pk=report.pk).total != total
    return {
        "eight writers, saves a second": (BURSTS * WRITERS * BURST - deadlocks) / seconds,
        "eight writers, deadlocks": deadlocks,
        f"eight writers, wrong rows after {BURSTS} bursts": wrong,
    }


def measure(app: str, reports: int) -> dict[str, float]:
    models, figures = start(app, reports), {}

    def wrong_rows() -> int:
        columns = ("pk", "author_name", "section_count", "total", "tag_names")
        with connection.cursor() as cursor:
            cursor.execute(EXPECTED.format(app=app))
            return len(set(cursor.fetchall()) - set(models.Flat.objects.values_list(*columns)))

    def record(name: str, value: float) -> None:
        if wrong := wrong_rows():
            raise SystemExit(f"WRONG RESULT: {app} has {wrong} wrong rows after: {name}")
        figures[name] = value

    def save() -> None:
        with transaction.atomic(), models.saving():
            report = models.Report.objects.create(name="New", author=author)
            report.tags.add(1, 30)
            for score in range(5):
                models.Section.objects.create(report=report, name="New", score=score)

    def edit() -> None:
        section.score += 1
        section.save()

    def update() -> None:
        some.update(score=F("score") + 1)

    record("first build", timed(models.rebuild))
    author, section = models.Author.objects.first(), models.Section.objects.first()
    some = models.Section.objects.filter(report__lte=UPDATED, name="Section 1")
    for name, write in (("save a report", save), ("edit a score", edit)):
        times = [(timed(write), timed(models.settle)) for _ in range(SAVES)]
        record(f"{name}, the writer's wait", median(wait for wait, _ in times))
        record(f"{name}, until right", median(map(sum, times)))
    author = models.Author.objects.last()
    author.name = "Renamed"
    renamed = timed(author.save, models.settle)
    record(f"rename the author of {reports // 50:,}, until right", renamed)
    unaided, wrong = timed(update, models.settle), wrong_rows()
    aid = timed(lambda: models.announce(some))
    record(f"update() of {UPDATED} reports, until right", unaided + aid)
    record("wrong rows after that update(), with no call that names it", wrong)
    return figures | contended(app, models)


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
