import csv
import io
import re
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from flatten.testing import drain
from reports import formulas
from reports.analysis import batches, export, xlsx
from reports.importing.refusal import MAX_COLUMNS
from reports.models import ReportState


def csv_rows(response):
    text = response.getvalue().decode()
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline="")))


def sheet(response):
    return openpyxl.load_workbook(io.BytesIO(response.getvalue())).active


def command(*arguments):
    out, err = io.StringIO(newline=""), io.StringIO()
    call_command("export_reports", *arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@settings(derandomize=True, database=None, max_examples=1000)
@given(st.text("=+-@\t\r\n;\"'(a ", max_size=7))
def test_escaped_text_is_no_formula_and_unescapes_to_itself(text):
    assert not formulas.escape(text).startswith(tuple("=+-@\t\r"))
    assert formulas.unescape(formulas.escape(text)) == text
    for cell in re.split(r"[;\t\r\n]", formulas.escape(text))[1:]:
        assert not re.match(r'[" ]*([=+@]|-(?! a[^(]*$))', cell)


def test_a_list_in_a_note_is_left_as_it_is():
    assert formulas.escape("To do:\n- mend it\n- SUM(1)") == "To do:\n- mend it\n'- SUM(1)"


def test_an_apostrophe_that_escapes_nothing_is_kept():
    assert formulas.unescape("'t Hooft") == "'t Hooft"


def test_the_command_writes_the_teams_exact_totals(make_report, other_team):
    day = date(2025, 4, 3)
    make_report("a\rb", tags=["y", "x"], published_on=day, sections=[("A", "0.1"), ("A", "0.2")])
    make_report(
        "=1+1", external_id="0689294958", sections=[("A", "-7", "10")], subject="Mill", pass_mark=0
    )
    make_report(sections=[("A", None)])
    make_report(team=other_team)
    drain()
    assert command("--team=north") == (
        "id,title,author,published_on,tags,section_count,total_score,subject,max_total,percent,passed,"
        "pass_mark,comment,template,verdict,reason\n"
        'R-1,"a\rb",Ada,2025-04-03,"x;y",2,0.30,,,,,,,,,\n'
        "0689294958,'=1+1,Ada,,,1,-7.00,Mill,10.00,-70.00,false,"
        "0.00,,,Failed,below the pass mark of 0%\n"
        "R-3,Boiler room,Ada,,,1,,,,,,,,,,\n",
        "",
    )


def test_the_command_refuses_an_unknown_team(db):
    with pytest.raises(CommandError, match="No team has the slug “west”"):
        command("--team=west")


def test_sections_export_one_to_a_row_and_an_empty_report_keeps_a_row(make_report, team, get):
    own = {"pass_mark": 80, "comment": "=Tidy", "template": team.templates.create(name="Audit")}
    report = make_report("A", subject="Mill", sections=[("Roof", "-1", "5"), ("Door", None)], **own)
    report.sections.filter(name="Roof").update(critical=True, heading="Top", guidance="Look up")
    report.sections.filter(name="Door").update(answer="N/A", answers="Yes=1;N/A=", required=True)
    make_report("B", sections=[])
    assert [",".join(row) for row in csv_rows(get("export/", rows="sections"))] == [
        "id,title,author,published_on,tags,section,score,max_score,notes,subject,"
        "pass_mark,comment,template,answer,answers,critical,required,heading,guidance",
        "R-1,A,Ada,,,Roof,-1.00,5.00,,Mill,80.00,'=Tidy,Audit,,,true,false,Top,Look up",
        "R-1,A,Ada,,,Door,,,,Mill,80.00,'=Tidy,Audit,N/A,Yes=1;N/A=,false,true,,",
        "R-2,B,Ada" + "," * 16,
    ]
    for rows in ("reports", "wide"):
        cells = csv_rows(get("export/", rows=rows))[1][-5:]
        assert cells == ["80.00", "'=Tidy", "Audit", "Failed", "Roof"]


def test_the_wide_export_has_a_column_for_each_section(make_report, other_team, get):
    make_report("A", pass_mark=50, sections=[("Roof", 1, 2), ("Title", 0, 0), ("Roof", 2, 2)])
    make_report("B", sections=[("=Door", 4), ("Roof", None), ("Roof (2)", 5)])
    make_report(team=other_team, sections=[("Vault", 1)])
    header, *rows = csv_rows(get("export/", rows="wide"))
    assert header[:11] + header[-5:] == csv_rows(get("export/"))[0]
    assert [row[9:-5] for row in (header, *rows)] == [
        ["percent", "passed", "Roof", "Title (2)", "Roof (2)", "'=Door", "Roof (2) (2)"],
        ["75.00", "true", "1.00", "0.00", "2.00", "", ""],
        ["", "", "", "", "", "4.00", "5.00"],
    ]
    assert csv_rows(get("export/", rows="wide", q="door"))[0][11:-5] == [
        "'=Door",
        "Roof",
        "Roof (2)",
    ]


def test_the_wide_export_takes_many_columns_up_to_its_limit(make_report, get, monkeypatch):
    make_report(pass_mark=50, sections=[(f"Q{number}", number, 40) for number in range(40)])
    header, row = sheet(get("export/", rows="wide", format="xlsx")).values
    assert (header[-6], row[-6]) == ("Q39", 39)
    assert row[10] is False
    monkeypatch.setattr(export, "MOST_SECTION_COLUMNS", 39)
    assert "more than 39 different sections" in get("export/", rows="wide").text


def test_the_widest_export_has_as_many_columns_as_an_import_may(make_report, get):
    names = [f"Q{number}" for number in range(export.MOST_SECTION_COLUMNS)]
    for half in (names[::2], names[1::2]):
        make_report(sections=[(name, 1) for name in half])
    assert len(csv_rows(get("export/", rows="wide"))[0]) == MAX_COLUMNS
    make_report(sections=[("One more", 1)])
    assert "more than 1,984 different sections" in get("export/", rows="wide").text


def test_the_wide_export_stops_rather_than_drop_a_score(make_report, get):
    make_report()
    response = get("export/", rows="wide")
    make_report(sections=[("New", 1)])
    drain()
    with pytest.raises(export.TooLarge, match="during the export"):
        response.getvalue()


def test_an_export_follows_the_filters_across_batches(make_report, other_team, get, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 2)
    for number, tag in enumerate("xxyyyxx"):
        make_report(str(number), tags=[tag])
        make_report("Theirs", team=other_team, tags=[tag])
    expected = ["title", "0", "1", "5", "6"]
    assert [row[1] for row in csv_rows(get("export/", tag="x"))] == expected
    assert [cell.value for cell in sheet(get("export/", tag="x", format="xlsx"))["B"]] == expected


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_download_holds_nothing_between_batches_and_stops_with_its_client(
    make_report, get, monkeypatch, django_assert_num_queries, extension
):
    monkeypatch.setattr(batches, "BATCH_SIZE", 1)
    for _ in range(5):
        make_report()
    response = get("export/", format=extension)
    chunks = iter(response)
    for _ in range(3):
        next(chunks)
    assert connection.connection.info.transaction_status == 0  # Idle.
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_cursors")
        assert cursor.fetchone() == (0,)
    with django_assert_num_queries(0):
        response.close()
        assert not list(chunks)


def test_an_export_works_behind_pgbouncer(transactional_db, make_report, pgbouncer, start_process):
    make_report()
    drain()
    arguments = ["manage.py", "export_reports", "--team=north"]
    process = start_process("python", *arguments, env={"DATABASE_URL": pgbouncer.url})
    assert process.wait(60) == 0
    assert "R-1,Boiler room,Ada,,,2,7.50" in process.log


def test_xlsx_keeps_text_numbers_and_dates_apart(make_report, get):
    day = date(2025, 4, 3)
    make_report("=1+1", external_id="0689294958", author="<r>&</r>", published_on=day)
    make_report("#N/A", external_id="7405455e16", published_on=date(1850, 1, 2), sections=[])
    cells = sheet(get("export/", format="xlsx"))
    assert list(cells.values)[1:] == [
        ("0689294958", "=1+1", "<r>&</r>", datetime(2025, 4, 3), None, 2, 7.5, *[None] * 9),
        ("7405455e16", "#N/A", "Ada", "1850-01-02", None, 0, *[None] * 10),
    ]
    assert {cell.data_type for cell in cells["A"] + cells["B"]} == {"s"}


def test_xlsx_refuses_more_rows_than_a_sheet_holds(make_report, get, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    make_report()
    assert sheet(get("export/", format="xlsx", rows="sections")).max_row == 3
    make_report(sections=[])
    assert sheet(get("export/", format="xlsx")).max_row == 3
    refused = get("export/", format="xlsx", rows="sections")
    assert refused.status_code == 400
    assert "has 4 rows, and an Excel sheet holds 3" in refused.text


def test_xlsx_refuses_to_cut_a_long_cell(make_report, get):
    sections = make_report().sections
    sections.update(notes="é" * xlsx.MAX_CELL)
    assert sheet(get("export/", format="xlsx", rows="sections"))["I2"].value == "é" * xlsx.MAX_CELL
    sections.update(notes="😀" * (xlsx.MAX_CELL // 2 + 1))
    refused = get("export/", format="xlsx", rows="sections")
    assert refused.status_code == 400
    assert "The “notes” of report R-1 has more than the 32,767" in refused.text


def test_an_unknown_format_is_an_error(get):
    assert "Format: Select a valid choice" in get("export/", format="pdf").text


AWKWARD = [
    "=SUM(A1:A9)",
    "+1",
    "-1",
    "@home",
    "'=quoted",
    "'t Hooft",
    "''",
    'say "hi", twice',
    "0689294958",
    "7405455e16",
    "1,234",
    "2025-04-03",
    "#N/A",
    "<r>&amp</r>",
    "_x0041_ _x005F_",
    "bell\x07!",
    "two  spaces",
    "a\t=1",
    "ｶﾞｽ 点検 é 😀",
]
NOTES = [
    "one\ntwo",
    "one\r\ntwo\rthree",
    "a;b\tc",
    "a;=1;'+2",
    "e\u0301\xa0!",
    "- first\n\n- second",
    *AWKWARD,
]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_of_sections_imports_back_unchanged(
    make_report, team, other_team, get, tmp_path, extension
):
    for text in AWKWARD:
        sections = [(text, "-1.5"), (text, None, "10"), ("Roof", "0", "999999999.99")]
        make_report(text, external_id=text, author=text, tags=[text, "x"], sections=sections)
    make_report(
        "No sections", external_id="e\u0301\xa01", published_on=date(2025, 3, 4), sections=[]
    )
    noted = make_report(published_on=date(1850, 1, 2), sections=[("Same", "1.23")] * len(NOTES))
    for position, notes in enumerate(NOTES):
        noted.sections.filter(position=position).update(notes=notes)
    file = tmp_path / f"export.{extension}"
    file.write_bytes(get("export/", format=extension, rows="sections").getvalue())

    def states(of):
        found = ReportState.load(list(of.reports.values_list("pk", flat=True)))
        return {state.external_id: state for state in found.values()}

    before = states(team)
    for target in (other_team, team):
        call_command("import_reports", file, team=target.slug, stdout=io.StringIO())
        assert states(target) == before
    assert set(team.reports.values_list("version", flat=True)) == {1}
