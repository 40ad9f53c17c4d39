from decimal import Decimal

import pytest
from django.db import connection

from benchmarks import lab, writes
from benchmarks.baselines import handwritten, tasks
from benchmarks.measures import save
from flatten.testing import drain
from reports.models import Author, FlatReport, Report, Section, Tag, Team


def stored():
    return list(FlatReport.objects.order_by("pk").values())


def run(sql, parameters=None):
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture
def engine_rows(db):
    team = Team.objects.create(name="North", slug="north")
    author = Author.objects.create(team=team, name="Zoe")
    _bare, unscored, full = (
        Report.objects.create(team=team, author=author, external_id=title[:2], title=title)
        for title in ("bare", "Ｃａｆé 点検", "Straße")
    )
    Section.objects.create(report=unscored, name="Roof", required=True)
    for position, name in ((2, "Last"), (1, "First"), (1, "Tied")):
        full.sections.create(name=name, position=position, score=Decimal("2.5"), notes=f"{name}!")
    full.tags.add(*(Tag.objects.create(team=team, name=name) for name in ("b", "a")))
    full.sections.update(max_score=3, critical=True)
    full.subject, full.pass_mark = team.subjects.create(name="Mill"), 80
    full.comment, full.template = "Tidy", team.templates.create(name="Audit")
    full.save()
    drain()
    assert len(stored()) == 3
    return stored()


@pytest.mark.parametrize("form", handwritten.FORMS)
def test_the_handwritten_sql_gives_the_engines_rows(engine_rows, form):
    run("DELETE FROM reports_flatreport")
    run(handwritten.insert(form=form))
    assert stored() == engine_rows


@pytest.mark.parametrize("way", tasks.WAYS)
def test_flattening_one_report_at_a_time_gives_the_engines_rows(engine_rows, way):
    run("UPDATE reports_flatreport SET title = 'stale', search_text = NULL, tags = NULL")
    for row in engine_rows:
        tasks.flatten_report(way, row["report_id"])
    assert stored() == engine_rows


def test_the_check_finds_wrong_and_missing_rows(engine_rows):
    first, second, _ = (row["report_id"] for row in engine_rows)
    assert run(handwritten.wrong_keys()) == []
    run(f"UPDATE reports_flatreport SET total_score = 0 WHERE report_id = {first}")
    run(f"DELETE FROM reports_flatreport WHERE report_id = {second}")
    assert run(handwritten.wrong_keys()) == [(first,), (second,)]


def test_the_benchmarks_data_loads_and_their_writes_reach_the_flat_table(transactional_db):
    lab.load(run, 200)
    title, *_ = writes.edit(Report.objects.earliest("pk").pk)
    author, _ = writes.save_by_a_new_author()
    save.through_sql()
    drain(FlatReport)
    assert FlatReport.objects.count() == 201 + save.SAVES
    assert FlatReport.objects.filter(title=title).count() == 1
    assert FlatReport.objects.filter(author_name=author).count() == 1
    assert run(handwritten.wrong_keys()) == []
