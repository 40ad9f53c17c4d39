import csv
import io
import re
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from flatten.testing import assert_no_drift, drain
from reports.models import FlatReport, Revision, Team
from tests.reports.importing.samples import HEADER, SECTIONS, many, read, scores, stored

WIDE = (
    "Farm,Owner,Region,Aroma,Body\nHill,Ada,North,7.5,8\nHill,Ada,North,7.5,8\nVale,Bo,South,6,\n"
)
MAPPED = ("--map", "title=Farm", "--map", "author=owner", "--sections", "Aroma, Body")


def test_imported_reports_are_stored_with_history_and_reach_the_flat_table(run_import, team):
    result = run_import(SECTIONS)
    assert result.out.endswith("\nReports: 2 created, 0 updated, 0 unchanged, 0 rejected.\n")
    assert (result.err, result.failed) == ("", False)
    assert list(stored(team).values()) == read(SECTIONS)[0]
    assert list(Revision.objects.values_list("via", "differences")) == [("import", None)] * 2
    drain()
    assert FlatReport.objects.get(title="Boiler room").total_score == Decimal("1.5")
    assert_no_drift(FlatReport)


def test_reports_stay_whole_across_batches(run_import, team):
    assert "2,000 created" in run_import(many(2000)).out
    assert {len(state.sections) for state in stored(team).values()} == {2}


def test_tables_that_were_small_when_analysed_are_not_scanned_for_each_row(run_import):
    connection.cursor().execute("DISCARD PLANS")  # Those of earlier tests' foreign key checks.
    run_import(SECTIONS)
    scans = "SELECT sum(seq_scan) FROM pg_stat_xact_user_tables WHERE relname LIKE 'reports%'"
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE reports_report, reports_author, reports_tag")
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; RESET enable_seqscan")
        cursor.execute(scans)
        (before,) = cursor.fetchone()
        run_import(many(100))
        cursor.execute(scans)
        assert cursor.fetchone()[0] - before < 100


def test_importing_the_same_file_again_writes_no_report(run_import):
    run_import(SECTIONS)
    with CaptureQueriesContext(connection) as queries:
        assert "2 unchanged" in run_import(SECTIONS).out
    written = re.findall(r'(?:INTO|UPDATE|DELETE FROM) "?(reports_\w+)', str(list(queries)))
    assert set(written) == {"reports_upload", "reports_importchoices"}


def test_a_changed_report_gets_a_new_version_and_a_revision(run_import, team):
    run_import(SECTIONS)
    changed = SECTIONS.replace("4.5", "5").replace("heat", "oil").replace("Ada", "Bo")
    assert "1 updated, 1 unchanged" in run_import(changed, "--on-conflict", "replace").out
    assert stored(team) == {state.external_id: state for state in read(changed)[0]}
    assert dict(team.reports.values_list("external_id", "version")) == {"007": 2, "7e1": 1}
    assert Revision.objects.latest("pk").differences == [
        ["Author", "Ada", "Bo"],
        ["Tags", "gas; heat", "gas; oil"],
        ["Score of “Pipes”", "4.50", "5.00"],
    ]


def test_another_teams_report_with_the_same_id_is_left_alone(run_import, make_report, other_team):
    make_report("Theirs", team=other_team, external_id="007")
    before = stored(other_team)
    assert "2 created" in run_import(SECTIONS).out
    assert stored(other_team) == before


def test_columns_that_the_file_lacks_keep_their_values(run_import, make_report, team):
    report = make_report(tags=["gas"], sections=[("A", "1", "5"), ("A", "2", "9"), ("B", "3")])
    report.sections.update(notes="Seen")
    run_import("id,section,score\nR-1,A,4\nR-1,A,8\nR-1,C,\n", "--on-conflict", "replace")
    state = stored(team)["R-1"]
    assert (state.title, state.author, state.tags) == ("Boiler room", "Ada", {"gas"})
    assert [s[:4] for s in state.sections] == [
        ("A", 4, 5, "Seen"),
        ("A", 8, 9, "Seen"),
        ("C", None, None, ""),
    ]

    run_import("id,tags\nR-1,\n", "--on-conflict", "replace")
    assert stored(team)["R-1"] == state._replace(tags=set())


def test_section_columns_leave_the_other_sections_alone(run_import, make_report, team):
    make_report()
    run_import("id,Valves,Tank\nR-1,5,6\n", "--sections", "Valves,Tank")
    assert scores(stored(team)["R-1"]) == [("Pipes", 4.5), ("Valves", 5), ("Tank", 6)]


def test_what_only_the_stored_report_can_show_is_rejected_too(run_import, make_report, team):
    make_report(sections=[("A", "1", "5")])
    before = stored(team)
    result = run_import("id,section,score\nR-1,A,6\nnew,,\n")
    assert "Line 2: The score of “A”, 6.00, is above its maximum of 5.00." in result.err
    assert "Line 3: The id is new, and the file has no title, subject or section" in result.err
    assert stored(team) == before


def test_without_ids_equal_rows_stay_apart_and_a_second_import_adds_none(run_import, team):
    result = run_import(WIDE, *MAPPED)
    assert "3 created" in result.out
    assert "Columns not imported: “Region”." in result.out
    assert [scores(state) for state in stored(team).values()] == [
        [("Aroma", 7.5), ("Body", 8)],
        [("Aroma", 7.5), ("Body", 8)],
        [("Aroma", 6), ("Body", None)],
    ]
    assert "1 created, 0 updated, 3 unchanged" in run_import(WIDE + "Hill,Ada,,1,1\n", *MAPPED).out


def test_section_columns_are_the_same_in_another_case_or_order(run_import):
    run_import(WIDE, *MAPPED)
    again = run_import(WIDE.replace("Aroma", "AROMA"), *MAPPED, "--sections", "Body,Aroma")
    assert "0 created, 0 updated, 3 unchanged" in again.out


def test_numbered_section_columns_stay_apart(run_import, team):
    run_import("id,title,author,1.1,11\na,Roof,Ada,1,2\n", "--sections", "1.1,11")
    assert scores(stored(team)["a"]) == [("1.1", 1), ("11", 2)]


def test_without_ids_sections_are_grouped_by_their_reports_fields(run_import, team):
    content = "title,author,section,score\nRoof,Ada,A,1\nRoof,Bo,A,2\nRoof,Ada,A,1\n"
    run_import(content, "--repeats", "together")
    assert "2 unchanged" in run_import(content, "--repeats", "together").out
    assert [scores(s) for s in stored(team).values()] == [[("A", 1), ("A", 1)], [("A", 2)]]


def test_the_rejects_file_can_be_fixed_and_imported(run_import, team, tmp_path):
    path = tmp_path / "rejects.csv"
    result = run_import(SECTIONS + "x,=1+1,Ada,,,A,-1\nx,=1+1,Ada,,,B,5x\n", "--rejects", path)
    assert result.failed
    assert "Line 6: score “5x” is not a number" in result.err
    assert set(stored(team)) == {"007", "7e1"}

    text = path.read_text("utf-8-sig")
    header, first, second = csv.reader(text.splitlines())
    assert header == ["import_line", "import_problem", *HEADER.strip().split(",")]
    assert (first[0], first[3], first[-1]) == ("5", "'=1+1", "-1")
    assert "see line 6" in first[1]
    assert second[0] == "6"
    assert not run_import(text.replace('"5x"', "2")).failed
    assert stored(team)["x"].title == "=1+1"
    assert scores(stored(team)["x"]) == [("A", -1), ("B", 2)]


def test_an_ambiguous_file_imports_nothing_and_names_the_option(run_import, team):
    content = many(2000) + "x,Roof,Ada,03/04/2025,,A,1\n"
    assert "Use --date-order" in run_import(content).err
    assert not team.reports.exists()
    run_import(content, "--date-order", "dmy")
    assert str(stored(team)["x"].published_on) == "2025-04-03"


@pytest.mark.parametrize(("name", "encoding"), [("田中", "cp932"), ("São Paulo", "cp1252")])
def test_a_guessed_encoding_is_named_and_can_be_mended(run_import, team, name, encoding):
    content = SECTIONS.replace("Grace", name).encode(encoding)
    assert "If its letters look wrong" in run_import(content, "--dry-run").out
    run_import(content, "--encoding", encoding)
    assert stored(team)["7e1"].author == name


def test_a_team_is_created_only_when_asked_and_only_for_a_readable_file(db, tmp_path):
    path = tmp_path / "reports.csv"
    with pytest.raises(CommandError, match="--create-team"):
        call_command("import_reports", path, "--team", "new")
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_reports", path, "--team", "new", "--create-team")
    assert not Team.objects.exists()
    path.write_text(SECTIONS)
    call_command("import_reports", path, "--team", "new", "--create-team")
    assert Team.objects.get(slug="new").reports.count() == 2


def test_the_commands_work_in_an_ascii_locale_and_export_utf_8(team, tmp_path):
    path = tmp_path / "reports.csv"
    path.write_bytes(SECTIONS.replace("Grace", "Gómez").encode("cp1252"))
    said, exported = (io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True) for _ in range(2))
    call_command(
        "import_reports", path, "--team", team.slug, "--encoding=cp1252", "--dry-run", stdout=said
    )
    call_command("import_reports", path, "--team", team.slug, "--encoding=cp1252", stdout=said)
    drain()
    call_command("export_reports", "--team", team.slug, stdout=exported)
    assert b"2 created" in said.buffer.getvalue()
    assert "Gómez".encode() in exported.buffer.getvalue()
