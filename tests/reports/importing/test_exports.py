"""Whatever we export, we can import."""

import io

import pytest
from django.core.management import call_command

from flatten.testing import drain
from reports.analysis.export import LAYOUTS, SectionRows, as_csv
from reports.analysis.xlsx import as_xlsx
from reports.importing import refusal
from reports.models import FlatReport, Section
from tests.reports.importing.conftest import Uploader
from tests.reports.importing.samples import scores, stored

SAVED = {
    "csv": lambda rows: "\ufeff" + "".join(as_csv([rows])),
    "xlsx": lambda rows: b"".join(as_xlsx([rows])),
}


@pytest.fixture
def exported(team):
    def export(rows):
        drain()
        out = io.StringIO()
        call_command("export_reports", "--team", team.slug, "--rows", rows, stdout=out)
        return out.getvalue()

    return export


@pytest.mark.parametrize("rows", LAYOUTS)
def test_an_export_imports_back_unchanged(run_import, uploader, make_report, exported, team, rows):
    make_report("=Roof, “east”", author="-Ada", tags=["+a", "b c"], published_on="2025-03-04")
    make_report("Cafe\u0301\xa0one", sections=[("'t", None, "5"), ("@b", "-1234.5")])
    make_report(external_id="007", sections=[])
    make_report(pass_mark=50, sections=[("Pipes", "4", "5")])
    team.reports.filter(external_id="007").update(author=None)
    Section.objects.update(notes='Two\r\n"lines"')
    run_import("id,subject,comment\n007,=Dock,-Seen\n")
    assert "0 created, 0 updated, 4 unchanged" in run_import(exported(rows)).out
    assert uploader.finish(uploader.start(exported(rows))).unchanged == 4


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_only_an_export_may_be_over_the_limits(run_import, uploader, team, monkeypatch, save):
    monkeypatch.setattr(refusal, "MAX_BYTES", 100)
    monkeypatch.setattr(refusal, "MAX_ROWS", 5)
    monkeypatch.setattr(refusal, "MAX_CELLS", 50)
    header = SectionRows(None).header
    rows = [[f"r{n}", "Roof", *[""] * 3, "A", n, *[""] * (len(header) - 7)] for n in range(60)]
    assert "60 created" in run_import(save([header, *rows])).out
    assert uploader.finish(uploader.start(save([header, *rows]))).unchanged == 60
    assert "the limit of" in run_import(save([["report id", *header[1:]], *rows])).err
    assert len(stored(team)) == 60


def test_an_export_with_a_column_for_each_section_needs_no_options(
    run_import, uploader, make_report, team
):
    make_report("Roof", sections=[("Pipes", None), ("Total", "1", "2"), ("Pipes", "3")])
    make_report("Wall", sections=[("pipes", "4"), ("Title", "5"), ("Essay /9", "6", "7")])
    Section.objects.filter(score=4).update(name="pipes")  # As SQL may spell it.
    content = (
        "id,title,author,published_on,tags,section_count,total_score,subject,max_total,percent,"
        "passed,Pipes,Total,Pipes (2),pipes (3),Title (2),Essay /9\n"
        "R-1,Roof,Ada,,,3,4.00,,,,,,1.00,3.00,,,\n"
        "R-2,Wall,Ada,,,3,15.00,,20.00,75.00,true,,,,4.00,5.00,6.00\n"
    )
    assert "0 created, 0 updated, 2 unchanged" in run_import(content).out
    team.import_choices.all().delete()
    assert uploader.finish(uploader.start(content)).unchanged == 2
    run_import(content.replace("3.00", "2.00").replace("R-2", "R-3"))
    assert scores(stored(team)["R-1"]) == [("Pipes", None), ("Total", 1), ("Pipes", 2)]
    assert [score for _, score in scores(stored(team)["R-3"])] == [4, 5, 6]


def test_an_export_of_sections_gives_another_team_the_same_verdicts(
    make_report, exported, team, other_team, tmp_path, client_for, outsider
):
    checklist = {
        "answers": "Yes=1;No=0;N/A=",
        "required": True,
        "heading": "Fire",
        "guidance": "=Look",
    }
    for score, answer, critical in [
        ("1", "Yes", True),
        ("0", "No", True),
        ("0", "No", False),
        (None, "N/A", True),
        (None, "", True),
    ]:
        report = make_report(pass_mark=80, sections=[("Exit", score, "1"), ("Floor", "9", "9")])
        report.sections.filter(name="Exit").update(answer=answer, critical=critical, **checklist)
    make_report(pass_mark="99.5", sections=[("Floor", "8", "9")])
    team.reports.update(comment="Two\nlines")
    (path := tmp_path / "export.csv").write_text(content := exported("sections"))
    call_command("import_reports", path, "--team", other_team.slug, stdout=io.StringIO())
    assert stored(other_team) == stored(team)
    drain()
    verdicts = FlatReport.objects.filter(team=other_team).order_by("external_id")
    assert [row.passed for row in verdicts] == [True, False, True, True, None, False]

    other_team.reports.all().delete()
    uploader = Uploader(client_for(outsider), other_team)
    other_team.import_choices.all().delete()
    uploader.finish(uploader.start(content))
    assert stored(other_team) == stored(team)
