"""A file that version 0.1.0 imported adds nothing now. That version computed the ids here."""

from datetime import date, datetime

from tests.reports.importing.files.tables import parts_of, workbook, zipped
from tests.reports.importing.samples import scores, stored, xlsx


def test_ids_of_reports_with_one_row_a_section(run_import, make_report, team):
    ids = {"27f1cbe13e38aaba7129", "4d86a759b02bb04253b9"}
    for name in ids:
        make_report("Renamed since", external_id=name)
    run_import(
        "title,author,date,tags,section,score,max_score,notes\n"
        "Boiler,Zoë,15/04/2025,heat; gas,Pipes,4.5,5,Leak\nRoof,Bo,,,Tiles,-0,,\n,,,,Moss,,,\n"
        "Boiler,Zoë,15/04/2025,heat; gas,Pipes,3,,\n",
        *("--repeats", "together", "--max", "10", "--on-conflict", "replace"),
    )
    assert set(stored(team)) == ids
    assert {state.title for state in stored(team).values()} == {"Boiler", "Roof"}


def test_ids_of_reports_with_a_column_for_each_section(run_import, make_report, team):
    for name in ("165d0efe682c399364c7", "165d0efe682c399364c7-2"):
        make_report("Hill", external_id=name, sections=[("body", "8"), ("Aroma", "7.5")])
    make_report("田中", author="Bo", external_id="61a0535369df5a7ce16d", sections=[("body", "0")])
    content = "title,author,Aroma,Notes,body,Notes\nHill,Ada,7.5,x,8,y\nHill,Ada,7.5,z,8,y\n"
    result = run_import(content + "田中,Bo,,,0,\n", "--sections", "body,Aroma")
    assert "0 created, 3 updated" in result.out
    assert stored(team)["165d0efe682c399364c7-2"].sections[1].notes == "z"


def test_a_title_from_a_workbooks_date_is_found_though_it_now_has_its_time(run_import, make_report):
    make_report(
        "2026-03-02", author="Bo", external_id="1412f3e243ed836d01df", sections=[("A", "4")]
    )
    content = xlsx([["title", "author", "A"], [datetime(2026, 3, 2, 9), "Bo", 4]])
    assert "0 created, 1 updated" in run_import(content, "--sections", "A").out


def test_the_ids_that_are_made_today_never_change(run_import, team):
    content = "Site,When,A\nDock,2025-03-04 9:15 PM,7.50\nDock,2025-03-04 9:15 PM,7.5\n"
    run_import(content, "--sections", "A", "--set", "author=Ada")
    assert set(stored(team)) == {"ec7ebb60252da9c2bcaf2ffat2115", "ec7ebb60252da9c2bcaf2ffat2115-2"}


def test_a_report_whose_time_in_utc_now_gives_another_date_is_found(
    run_import, make_report, team, settings
):
    settings.TIME_ZONE = "Asia/Tokyo"
    name, sections = "5d2a502f2efd8e6eb54a", [("A", "4")]
    make_report(
        "Morning", author="Ann", published_on="2025-03-31", sections=sections, external_id=name
    )
    for outcome in ("0 created, 1 updated", "0 created, 0 updated, 1 unchanged"):
        content = "title,author,date,A\nMorning,Ann,2025-03-31T23:30:00Z,4\n"
        assert outcome in run_import(content, "--sections", "A").out
    assert stored(team)[name].published_on == date(2025, 4, 1)


def test_a_report_that_was_stored_with_a_workbooks_escapes_is_found_and_mended(
    run_import, make_report, team
):
    title, author, tag, section = (
        "Caf_x00E9_ _xD83D__xDE00_",
        "Zo_x00eb_",
        "th_x00E9_",
        "Cr_x00E8_me",
    )
    name = "e9edddc197557778bd55"
    make_report(title, author=author, tags=[tag], sections=[(section, "4")], external_id=name)
    parts = parts_of(workbook([["title", "author", "tags", section], [title, author, tag, 4]]))
    content = zipped({part: text.replace("_x005F", "") for part, text in parts.items()})
    for outcome in ("0 created, 1 updated", "0 created, 0 updated, 1 unchanged"):
        assert outcome in run_import(content, "--sections", "Crème").out
    assert stored(team)[name][1:5] == ("Café 😀", "Zoë", None, {"thé"})
    assert scores(stored(team)[name]) == [("Crème", 4)]
