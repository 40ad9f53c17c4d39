"""Files whose columns only a person can tell apart, and what can be said about them."""

from datetime import date

import pytest

from tests.reports.importing.samples import scores, stored, totals

BUILDINGS = """Site address,Floors,Flats,Visited on,Overall score,Roof,Stairs,Lift
1 Elm Row,6,58,2025-03-01,89,3,2,3
2 Oak Row,11,330,2025-03-02,56,1,2,2
3 Ash Row,9,177,2025-03-03,100,3,3,3
4 Fir Row,3,12,2025-03-04,83,2,3,N/A
"""
VISITS = """start;end;Date of visit;Shop;Shelves;Floor;what should change;_id;_notes
2025-03-20 22:17:57.14+01:00;2025-03-20 22:19:01.56+01:00;2025-02-10;North;1;2;Mop more;901;
2025-03-20 22:19:01.58+01:00;2025-03-20 22:20:01.56+01:00;2025-03-04;South;3;4;Nothing;902;
"""
RATINGS = """Id,Área,Auditor,Piso limpo?,Bancada?,Saída livre?,Sugestões,Observações,QTD. Fraco
1,Pintura,Pessoa A,Fraco,Fraco,Médio,Varrer,Óleo no chão,2
2,Solda,Pessoa B,Bom,Ótimo,Bom,,,0
3,Doca,Pessoa A,Médio,Fraco,Ótimo,Etiquetar,Caixas soltas,1
"""
QUIZ = """Total score,Name,Name [Score],Exit?,Exit? [Score],Exit? [Feedback],Alarm?,Alarm? [Score]
5.00 / 5,Pupil A,-- / 0,Yes,2.00 / 2,,Yes,3.00 / 3
3.00 / 5,Pupil B,-- / 0,No,0.00 / 2,Clear it,Yes,3.00 / 3
"""
FEEDBACK = """Timestamp,The pace suited me,Tell us why,The rooms were fine,Tell us why
2025/03/03 2:16:47 PM GMT+2,4,It was quick,5,
2025/03/04 2:16:47 PM GMT+2,2,,3,Too cold
2025/03/05 2:16:47 PM GMT+2,3,,4,
2025/03/06 2:16:47 PM GMT+2,5,Liked it,4,
"""
MARKS = "Имя,З1,З2,З3,Сумма\nУченик А,1,2,1,4\nУченик Б,1,,,1\n,,,,\nМаксимум,1,2,2,5\n"
PESTS = "Site,Floors clean?,Any pests: seen?\nS0,Yes,No\nS1,No,Yes\nS2,Yes,Yes\n"
YES_NO = ("--score", "Yes=1", "--score", "No=0")
PEST_FLAGS = ("--map", "subject=Site", "--sections", "Floors clean?,Any pests: seen?", *YES_NO)


def as_scores(*names):
    return dict.fromkeys(names, "score")


def groups(preview):
    return [[column.name for column in group.columns] for group, _ in preview.grid.groups]


def test_a_buildings_storeys_stand_out_and_are_no_score(uploader, run_import, team):
    preview = uploader.preview(BUILDINGS)
    assert (preview.options.sections, preview.can_start) == ([], False)
    assert groups(preview) == [["Roof", "Stairs", "Lift"]]
    holds = {column.name: column.holds for column in preview.sample.columns}
    assert (holds["Floors"], holds["Lift"]) == ("3 to 11", "2 to 3, “N/A”")
    assert "  “Floors”         3 to 11\n" in run_import(BUILDINGS).err
    uploader.finish(
        uploader.start(BUILDINGS, {"Site address": "subject", **as_scores(*groups(preview)[0])})
    )
    assert [total for _, total in totals(team)] == [8, 5, 9, 5]


def test_the_date_is_a_choice_and_names_the_report_with_its_subject(uploader, team):
    roles = as_scores("Shelves", "Floor")
    first = uploader.preview(VISITS, roles).steps[0].report
    assert (first.title, first.published_on) == ("901", None)
    uploader.finish(uploader.start(VISITS, roles))
    uploader.finish(uploader.start(VISITS, {"Date of visit": "published_on", "Shop": "subject"}))
    assert totals(team) == [("North, 2025-02-10", 3), ("South, 2025-03-04", 7)]


def test_worded_ratings_are_offered_together_and_both_comments_are_kept(uploader, team):
    (group,) = groups(uploader.preview(RATINGS))
    assert group == ["Piso limpo?", "Bancada?", "Saída livre?"]
    roles = {**as_scores(*group), "Sugestões": "comment", "Observações": "comment"}
    worths = {f"word:{word}": n for n, word in enumerate(["Fraco", "Médio", "Bom", "Ótimo"], 1)}
    uploader.finish(uploader.start(RATINGS, roles, **worths))
    assert totals(team) == [("1", 4), ("2", 10), ("3", 7)]
    assert stored(team)["1"].comment == "Sugestões: Varrer\nObservações: Óleo no chão"


def test_a_quiz_comes_to_its_own_total(uploader):
    roles = {"Name": "subject", **as_scores("Exit? [Score]", "Alarm? [Score]")}
    preview = uploader.preview(QUIZ, roles)
    assert [(s.total, s.verdict.percent) for s in preview.steps] == [("5.00", 100), ("3.00", 60)]
    assert not preview.warnings
    (warning,) = uploader.preview(QUIZ, roles | as_scores("Total score")).warnings
    assert warning.startswith("“Total score” equals the sum of “Exit? [Score]”, “Alarm? [Score]”")


def test_reports_need_no_title(run_import, team):
    flags = ("--sections", "The pace suited me,The rooms were fine")
    flags += ("--map", "notes=Tell us why (1)", "--map", "notes=Tell us why (2)")
    run_import(FEEDBACK, *flags)
    assert totals(team) == [("Line 2", 9), ("Line 3", 5), ("Line 4", 7), ("Line 5", 9)]
    assert "0 created, 4 updated" in run_import(FEEDBACK, *flags, "--map", "date=Timestamp").out
    notes = {r.title: [s.notes for s in r.sections] for r in stored(team).values()}
    assert (notes["2025-03-03"], notes["2025-03-04"]) == (["It was quick", ""], ["", "Too cold"])


def test_a_row_with_nothing_under_its_chosen_name_is_rejected(run_import, team):
    result = run_import("Site,A\nDock,4\n,4\n", "--map", "subject=Site", "--sections", "A")
    assert "Line 3: Site is empty, and nothing else names the report." in result.err
    assert totals(team) == [("Dock", 4)]


def test_the_command_lists_the_columns_and_suggests_none(run_import):
    said = run_import("Nom,Synthese\nChez A,Très bon\nChez B,Bon\nChez C,Bon\n").err
    assert "“Synthese”  “Bon”, “Très bon”" in said
    assert "=Nom" not in said
    assert "--sections Synthese" not in said


def test_one_press_makes_the_last_row_the_maximums(uploader, team):
    upload = uploader.upload(MARKS)
    page = uploader.choose(upload, {"Имя": "subject", **as_scores("З1", "З2", "З3")})
    assert 'value="max_row=5"' in page.text
    steps = uploader.choose(upload, answer="max_row=5", empty="0").context["preview"].steps
    assert [(s.total, s.verdict.percent) for s in steps] == [("4.00", 80), ("1.00", 20)]


def test_an_empty_score_has_a_worth_but_one_that_does_not_apply_has_none(run_import, team):
    run_import("id,title,section,score\n1,T,A,\n1,T,B,N/A\n2,U,,\n", "--empty", "0")
    assert [scores(state) for state in stored(team).values()] == [[("A", 0), ("B", None)], []]


@pytest.mark.parametrize(
    ("rows", "days"),
    [
        ("C,04/25/2026,1\nD,04/05/2026,3\n", [date(2026, 4, 25), date(2026, 4, 5)]),
        ("C,04/05/2026,1\n", [date(2026, 5, 4)]),
    ],
)
def test_the_last_files_order_of_dates_decides_only_what_this_one_leaves_open(
    uploader, run_import, team, rows, days
):
    flags = ("--map", "subject=Site", "--sections", "Hall", "--date-order", "dmy")
    run_import("Site,Date,Hall\nA,03/04/2026,1\n", *flags)
    upload = uploader.finish(uploader.start(f"Site,Date,Hall\n{rows}"))
    assert [state.published_on for state in stored(team).values()][1:] == days
    assert ("read as last time" in "".join(upload.remarks)) == (len(days) == 1)


def test_a_word_has_another_worth_in_one_column(run_import, team):
    own = ("--score", "any pests: seen?:Yes=0", "--score", "Any pests: seen?: no=1")
    run_import(PESTS, *PEST_FLAGS, *own)
    assert totals(team) == [("S0", 2), ("S1", 0), ("S2", 1)]


def test_a_word_has_another_worth_in_one_section(run_import, team):
    content = "id,section,score\n1,Floors,Yes\n1,Pests,Yes\n1,Bins,1: Poor\n"
    run_import(content, *YES_NO, "--score", "Pests:Yes=0", "--score", "1: Poor=0.5")
    assert scores(stored(team)["1"]) == [("Floors", 1), ("Pests", 0), ("Bins", 0.5)]


def test_a_worth_for_a_mistyped_column_is_refused(run_import, team):
    assert "no column “pests”" in run_import(PESTS, *PEST_FLAGS, "--score", "Pests:Yes=0").err
    assert not team.reports.exists()


def test_pass_marks_come_from_a_column_or_are_fixed(run_import, team):
    content = "id,Pass mark,Needs,A\n1,80,50%,3\n2,,,3\n3,101,0,3\n"
    flags = ("--sections", "A", "--max", "5")
    result = run_import(content, *flags, "--dry-run")
    assert "total 3.00, 60.00%, Failed: below the pass mark of 80%" in result.out
    assert "“101” is not a percentage" in result.out
    run_import(content, *flags, "--map", "pass_mark=Needs", "--set", "pass_mark=70")
    assert [state.pass_mark for state in stored(team).values()] == [50, 70, 0]


def test_a_comment_may_stand_on_any_of_a_reports_rows(run_import, team):
    run_import("title,section,score,Comment\nRoof,A,1,\nRoof,B,2,Wet\nRoof,C,3,Wet\nRoof,D,4,Old\n")
    assert [state.comment for state in stored(team).values()] == ["Wet\nOld"]


def test_a_sheet_with_a_column_for_each_pupil_is_turned_and_remembered(run_import, uploader, team):
    content = "Item,Pupil A,Pupil B,Pupil C\nLoops,1,0,1\nLists,1,1,0\n"
    run_import(content, "--transpose", "--map", "title=Item", "--sections", "Loops,Lists")
    assert totals(team) == [("Pupil A", 2), ("Pupil B", 1), ("Pupil C", 1)]
    assert uploader.finish(uploader.start(content.replace("Pupil C", "Pupil D"))).created == 1


def test_an_encoding_that_was_mended_is_remembered_but_not_forced_on_unicode(run_import, uploader):
    content = "title,A\n{},1\n"
    run_import(content.format("Łoś").encode("cp1250"), "--sections", "A", "--encoding", "cp1250")
    for encoding in ("cp1250", "utf-8"):
        preview = uploader.preview(content.format("Wiś").encode(encoding))
        assert preview.steps[0].report.title == "Wiś"


def test_sections_without_their_subject_do_not_make_a_report_of_their_date(
    rejects_of, run_import, team
):
    content = "subject,date,section,score\nDock,{0},A,1\n,{0},B,2\nYard,{0},A,3\n,{0},B,4\n"
    rejects = rejects_of(content.format("2026-03-02") + "Hall,2026-03-09,A,5\n,,B,6\n")
    assert "subject is empty" in rejects
    assert totals(team) == [("Hall, 2026-03-09", 11)]
    run_import(rejects.replace('"",', "Dock,", 1).replace('"",', "Yard,"))
    assert [total for _, total in totals(team)] == [3, 11, 7]


def test_columns_that_show_different_parts_of_a_scale_are_offered_together(uploader):
    content = "Site,Exits,Alarm,Floor,Lifts\nDock,no,yes,5,1\nYard,not_sure,no,1,2\n"
    assert groups(uploader.preview(content)) == [["Exits", "Alarm"]]
