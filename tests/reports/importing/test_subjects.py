"""Subjects, pass marks and labels, and reports that were deleted."""

from decimal import Decimal

import pytest

from reports.models import Author, Report, Subject, Tag, trash
from tests.reports.importing.samples import stored, totals

VISITS = "title,Site,A\nAudit,Dock,4\nAudit,Yard,4\n"
WIDE = ("--sections", "A")


def subjects(team):
    return sorted(state.subject for state in stored(team).values())


def test_a_subject_comes_from_a_column_or_is_fixed(run_import, team):
    result = run_import(VISITS + "Audit,,5\n", *WIDE, "--map", "subject=Site", "--dry-run")
    assert "“Audit” about “Dock”" in result.out
    run_import(VISITS + "Audit,,5\n", *WIDE, "--map", "subject=Site", "--set", "subject=Hall")
    assert subjects(team) == ["Dock", "Hall", "Yard"]


def test_equal_reports_about_other_subjects_stay_apart_from_file_to_file(run_import, team):
    for name in ("Dock", "Yard", "Dock"):
        run_import("title,A\nAudit,4\n", *WIDE, "--set", f"subject={name}")
    assert subjects(team) == ["Dock", "Yard"]


def test_giving_subjects_later_updates_reports_without_ids(run_import, team):
    run_import(VISITS, *WIDE)
    ids = set(stored(team))
    for outcome in ("0 created, 2 updated", "0 created, 0 updated, 2 unchanged"):
        assert outcome in run_import(VISITS, *WIDE, "--map", "subject=Site").out
    assert (set(stored(team)), subjects(team)) == (ids, ["Dock", "Yard"])


def test_the_heading_is_taken_unasked_only_where_it_cannot_change_made_ids(run_import, team):
    run_import("title,Subject,section,score\nAnn,Maths,Exam,4\nAnn,Art,Essay,3\n")
    run_import("id,title,Subject,section,score\n1,Audit,Dock,Floor,4\n")
    assert (totals(team), subjects(team)) == ([("Ann", 7), ("Audit", 4)], ["", "Dock"])


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("Audit,,2025-03-04", "would lose its subject “North dock”"),
        ("Audit,Warehouse,2025-03-05", "would change its subject"),
        ("Audit,North docks,2025-03-04", "would change its subject"),
        ("Audit,NORTH  DOCK,2025-03-04", "1 unchanged"),
    ],
)
def test_a_subject_is_not_lost_unasked(run_import, row, outcome):
    run_import("id,title,subject,date\n1,Audit,North dock,2025-03-04\n")
    result = run_import(f"id,title,subject,date\n1,{row}\n")
    assert outcome in result.out + result.err


def test_a_template_gives_its_pass_mark_and_a_later_file_keeps_it(run_import, team):
    team.templates.create(name="Audit", pass_mark=Decimal(70))
    run_import("id,title,A\n1,Dock,4\n", *WIDE, "--max", "5", "--template", "audit")
    run_import("id,title,A\n1,Dock,3\n", *WIDE)
    assert (stored(team)["1"].pass_mark, totals(team)) == (70, [("Dock", 3)])


def test_rows_of_a_report_may_differ_in_the_case_of_its_labels(run_import, team):
    content = "id,title,author,tags,section\n1,Roof,Ada,Gas,A\n1,Roof,ADA,gas,B\n"
    assert not run_import(content).failed
    assert "1 unchanged" in run_import(content.replace("Ada", "ada")).out
    assert stored(team)["1"][2:5] == ("Ada", None, {"Gas"})


def test_renaming_labels_changes_neither_the_next_import_nor_undo(run_import, undo, team):
    content = "id,title,subject,author,tags,A\n1,Roof,Dock,Ada,gas,{}\n"
    run_import(content.format(1), *WIDE)
    run_import(content.format(2), *WIDE)
    for label in (Subject.objects.get(), Author.objects.get(), Tag.objects.get()):
        label.name += " 2"
        label.save()
    assert "1 unchanged" in run_import(content.format(2), *WIDE).out
    first, second, _ = team.uploads.order_by("pk").values_list("pk", flat=True)
    assert "1 restored, 0 left alone" in undo(second)
    assert (stored(team)["1"].author, totals(team)) == ("Ada 2", [("Roof", 1)])
    assert "1 removed, 0 restored, 0 left alone" in undo(first)


def test_a_report_that_was_tagged_since_is_left_alone(run_import, undo, team):
    run_import("id,title\n1,Roof\n")
    team.reports.get().tags.add(Tag.named(team.pk, ["late"])["late"])
    assert "1 left alone" in undo()


def test_a_deleted_report_is_touched_by_neither_an_import_nor_its_undo(run_import, undo, team):
    run_import("id,title,A\n1,Roof,1\n", *WIDE)
    run_import("id,title,A\n1,Roof,2\n", *WIDE)
    deleted = trash.delete([team.reports.get().pk], who="", via="form")
    assert "1 created" in run_import("id,title,A\n1,Roof,3\n", *WIDE).out
    assert "1 removed" in undo()
    assert "“Roof” (id 1), which was deleted" in undo()
    undo()
    assert not Report.objects.exists()
    trash.restore(team.pk, deleted, who="", via="form")
    assert totals(team) == [("Roof", 2)]
