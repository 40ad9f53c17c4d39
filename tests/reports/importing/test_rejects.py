"""Correcting the file of rejects, and importing it, ends as if the first file had been right."""

import csv
import io
from datetime import date

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.reports.importing.samples import stored, totals, xlsx


def test_a_row_without_its_id_takes_only_its_own_report_with_it(rejects_of, run_import, team):
    rejects = rejects_of(
        "id,title,author,section,score\nB-1,Boiler,Ada,Pipes,4\nB-1,Boiler,Ada,Valves,3\n"
        ",Roof,Bo,Tiles,5\nB-2,Roof,Bo,Gutters,2\nB-2,Roof,Bo,Chimney,1\n"
    )
    assert totals(team) == [("Boiler", 7)]
    assert (team.uploads.get().created, team.uploads.get().rejected) == (1, 1)
    assert "line 4, which is rejected, may belong to it" in rejects
    run_import(rejects.replace('"",', '"B-2",'))
    assert totals(team) == [("Boiler", 7), ("Roof", 8)]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Boiler,Ada,15/04/20255,Valves,3", ("20255", "2025")),
        ("Boiler,Ada,15/04/2025,Valves,3,5", ('"3","5"', "3")),
        ("Boi,ler,Ada,15/04/2025,Valves,3", ('"Boi","ler"', "Boiler")),
    ],
)
def test_a_row_that_cannot_be_placed_takes_its_report_with_it(
    rejects_of, run_import, team, wrong, right
):
    rejects = rejects_of(
        "title,author,date,section,score\nBoiler,Ada,15/04/2025,Pipes,4\n"
        f"{wrong}\nBoiler,Ada,15/04/2025,Flue,2\nRoof,Ada,15/04/2025,Tiles,1\n"
    )
    assert totals(team) == [("Roof", 1)]
    run_import(rejects.replace(*right))
    assert totals(team) == [("Boiler", 9), ("Roof", 1)]


def test_a_row_that_equals_another_once_fixed_is_a_second_report(rejects_of, run_import, team):
    flags = ("--map", "title=Site", "--sections", "Hygiene")
    first = rejects_of("Site,Hygiene\nDock,5\nDock,5x\nDock,5y\n", *flags)
    second = rejects_of(first.replace('"5x"', "5"), *flags).replace('"5y"', "5")
    assert "1 created" in run_import(second).out
    assert "1 unchanged" in run_import(second).out
    assert totals(team) == [("Dock", 5)] * 3


@pytest.mark.parametrize("flags", [(), ("--date-order", "dmy")])
@pytest.mark.parametrize("cleared", [False, True])
def test_rejects_are_read_in_the_order_of_their_file(rejects_of, run_import, team, flags, cleared):
    content = "ID,title,Date,A\nD1,One,25/04/2025,1\nD2,Two,03/04/2025,5x\n"
    content += "D3,Three,04/28/2025,2\n" * bool(flags)
    rejects = rejects_of(content, "--sections", "A", *flags).replace('"5x"', "5")
    run_import(rejects.replace("(import", "(done") if cleared else rejects, "--sections", "A")
    assert stored(team)["D2"].published_on == date(2025, 4, 3)
    assert "D3" not in stored(team)


def test_a_workbooks_short_row_lands_from_its_rejects(rejects_of, run_import, team):
    content = xlsx([["Audits"], ["ID", "title", "A", "B", "C"], ["A5", "Five", 7.125, 2]])
    flags = ("--sections", "A,B,C", "--header-row", "2", "--sheet", "Sheet")
    rejects = rejects_of(content, *flags)
    assert "rounded only on request" in run_import(rejects, *flags).err
    assert not run_import(rejects.replace('"7.125"', "7.13"), *flags).failed
    assert totals(team) == [("Five", pytest.approx(9.13))]


SLIPS = {
    "id": ["", "x" * 101],
    "title": ["", "x" * 501],
    "subject": ["x" * 201],
    "date": ["31/31/2025", "April 2025"],
    "section": ["x" * 201],
    "score": ["5x", "0.125", "85%"],
    "A": ["5x", "99"],
}
reports = st.tuples(
    st.sampled_from(["Roof", "Wall", "Door"]),
    st.sampled_from(["Dock", "Yard"]),
    st.sampled_from(["Ada", "Bo"]),
    st.sampled_from(["03/04/2025", "05/04/2025", ""]),
    st.lists(st.sampled_from(["1", "2,5", ""]), min_size=2, max_size=3),
)


@st.composite
def files(draw):
    """A header, right rows, the same rows with slips in some cells, and flags."""
    wide, ids = draw(st.booleans()), draw(st.booleans())
    header = ["id", "title", "subject", "author", "date"]
    header += ["A", "B"] if wide else ["section", "score"]
    rows = []
    for n, (*own, marks) in enumerate(draw(st.lists(reports, min_size=1, max_size=6))):
        tails = [marks[:2]] if wide else [[f"S{n}.{i}", mark] for i, mark in enumerate(marks)]
        rows += [[f"r{n}", *own, *tail] for tail in tails]
    if draw(st.booleans()):
        rows = draw(st.permutations(rows))
    # The only row that shows the order of dates always lands in the first import.
    anchor = ["z", "Yard", "Hall", "Cy", "25/04/2025", "1" if wide else "S", "1"]
    header, *rows = (row[not ids :] for row in (header, anchor, *rows))
    wrong = [list(row) for row in rows]
    cells = st.tuples(st.integers(1, len(rows) - 1), st.sampled_from(sorted(SLIPS.keys() & header)))
    for row, heading in draw(st.lists(cells, min_size=1, max_size=4)):
        wrong[row][header.index(heading)] = draw(st.sampled_from(SLIPS[heading]))
    flags = ("--sections", "A,B", "--max", "10") if wide else ("--score-per", "section")
    return header, rows, wrong, (*flags, "--map", "subject=subject")


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


@settings(
    max_examples=80,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(files(), st.booleans())
def test_correcting_the_rejects_ends_as_if_the_file_had_been_right(
    run_import, rejects_of, team, file, same_flags
):
    header, right, wrong, flags = file
    with transaction.atomic():
        assert not run_import(as_csv([header, *right]), *flags).failed
        expected = stored(team)
        transaction.set_rollback(True)
    with transaction.atomic():
        # An empty title is no slip where another row of the same id has it.
        if run_import(as_csv([header, *wrong]), *flags, "--dry-run").failed:
            top, *rejected = csv.reader(io.StringIO(rejects_of(as_csv([header, *wrong]), *flags)))
            corrected = [[line, reason, *right[int(line) - 2]] for line, reason, *_ in rejected]
            assert not run_import(as_csv([top, *corrected]), *flags * same_flags).failed
        else:
            run_import(as_csv([header, *wrong]), *flags)
        assert stored(team) == expected
        transaction.set_rollback(True)


@pytest.mark.parametrize(("choice", "expected"), [("merge", [3]), ("separate", [3, 3])])
def test_a_held_row_without_an_id_finds_its_report_from_the_rejects(
    rejects_of, run_import, team, choice, expected
):
    content, flags = "Site,Room,A\nDock,Hall,3\n", ("--sections", "A")
    run_import(content, *flags, "--map", "subject=Site")
    flags += ("--map", "subject=Room")
    run_import(rejects_of(content, *flags), "--on-conflict", choice)
    assert "1 unchanged" in run_import(content, *flags).out
    assert [total for _, total in totals(team)] == expected


def test_a_changed_row_that_is_kept_from_the_rejects_is_found_by_its_file(rejects_of, run_import):
    run_import("title,A\nDock,1\n", "--sections", "A")
    second = ("title,A\nDock,2\n", "--sections", "A")
    run_import(rejects_of(*second), "--on-conflict", "separate")
    assert "1 unchanged" in run_import(*second).out


def test_a_held_row_leaves_alone_the_report_that_another_row_corrected(
    rejects_of, run_import, team
):
    run_import("title,A\nDock,1\nDock,2\n", "--sections", "A")
    first = team.reports.earliest("pk").external_id
    flags = ("--sections", "A", "--on-conflict", f"{first}=merge")
    run_import(rejects_of("title,A\nDock,3\nDock,4\n", *flags), "--on-conflict", "merge")
    assert totals(team) == [("Dock", 3), ("Dock", 4)]


def test_a_held_row_is_told_from_an_equal_one_that_landed(rejects_of, run_import, team):
    run_import("title,A\nDock,No\n", "--sections", "A", "--score", "No=0")
    rejects = rejects_of("title,A\nDock,No\nDock,No\n", "--sections", "A", "--score", "No=")
    run_import(rejects, "--on-conflict", "replace")
    assert totals(team) == [("Dock", None)] * 2


def test_a_corrected_row_finds_the_report_that_another_was_kept_beside(
    rejects_of, run_import, team
):
    run_import("title,A\nDock,1\n", "--sections", "A")
    rejects = rejects_of("title,A\nDock,1x\nDock,2\n", "--sections", "A", "--on-conflict=separate")
    run_import(rejects.replace('"1x"', "1"))
    assert totals(team) == [("Dock", 1), ("Dock", 2)]
