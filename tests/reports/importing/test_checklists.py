"""Templates as spreadsheets, and imports that follow one."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from reports.models import SectionState
from reports.models.verdict import verdict_of
from tests.reports.importing.samples import stored, xlsx

AUDIT = """section,max_score,answers,critical,required,heading,guidance
Fire exit clear,1,Yes=1;No=0,yes,yes,Safety,"+Open it, twice"
Signs of pests,1,Yes=0;No=1;N/A=,,yes,Hygiene,
Floors,5,,,yes,,
"""
SECTIONS = (
    SectionState(
        "Fire exit clear", None, 1, "", "", "Yes=1;No=0", True, True, "Safety", "+Open it, twice"
    ),
    SectionState("Signs of pests", None, 1, "", "", "Yes=0;No=1;N/A=", False, True, "Hygiene"),
    SectionState("Floors", max_score=5, required=True),
)
VISITS = """id,Storeys,Floors,fire exit clear,Signs of pests
1,9,5,yes,No
2,9,5,No,No
3,9,5,Yes,n/a
4,9,,Yes,Yes
5,9,3,Yes,Yes
"""


@pytest.fixture
def import_template(team, tmp_path):
    def run(content, *arguments):
        (path := tmp_path / "template.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        call_command(
            "import_template",
            path,
            "--team",
            team.slug,
            "--name",
            "Audit",
            *arguments,
            stdout=(out := io.StringIO()),
        )
        return out.getvalue()

    return run


def state_of(team, name="Audit"):
    return team.templates.get(name=name).load_with_keys()[0]


def verdicts(team):
    return [str(verdict_of(s.sections, s.pass_mark)) for s in stored(team).values()]


@pytest.mark.parametrize(
    "content",
    [
        AUDIT,
        xlsx(
            [
                ["Our audit"],
                [],
                ["Heading", "Section", "Answers", "Maximum", "Critical", "Required", "Guidance"],
                ["Safety"],
                [None, "Fire exit clear", "Yes = 1\nNo = 0", None, True, "X", "+Open it, twice"],
                ["Hygiene", "Signs of pests", "Yes=0; No=1; N/A=", 1, "No", "Yes"],
                ["Hygiene", "Floors", None, 5.0, False, 1],
                [None, "Total", None, 7],
            ]
        ),
    ],
    ids=["as documented", "as people lay it out"],
)
def test_a_spreadsheet_becomes_a_template(import_template, team, content):
    assert "Made “Audit”, with 3 sections." in import_template(content, "--pass-mark", "80")
    assert state_of(team) == ("Audit", 80, SECTIONS)


@pytest.mark.parametrize("header", ["section", "section,max_score"])
def test_only_names_are_needed_however_long(import_template, team, header):
    names = ["Floors", "Exits: are all of them clear today?"]
    import_template("\n".join([header, *names]))
    assert state_of(team).sections == tuple(map(SectionState, names))


def test_importing_again_replaces_the_sections_and_keeps_the_template(import_template, team):
    import_template(AUDIT, "--pass-mark", "80")
    pk = team.templates.get().pk
    said = import_template("section,critcal\nRoof,yes\n", "--name", "AUDIT")
    assert said == "Columns not imported: “critcal”.\nReplaced “Audit”, with 1 section.\n"
    assert (team.templates.get().pk, state_of(team)) == (pk, ("Audit", 80, (SectionState("Roof"),)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,max_score\nA,1\n", "No column is headed “section”"),
        ("section,max_score\n", "no sections"),
        (
            "section,max_score\nA,1\nB,lots\nC,-1\n",
            "Line 3: max_score “lots” is not a number.*\nLine 4",
        ),
        ("section,max_score\nA,1\n,2\n", "Line 3: The section has no name"),
        ("section,answers\nA,Yes;No\n", "Line 2: Say what “Yes” is worth"),
        ("section;answers\nB;\nC;\nA;Yes=1;No=0\n", "Line 4: It has more cells"),
        ("section,max_score,answers\nA,1,Yes=2\n", "above the maximum of 1"),
        ("section,critical\nA,maybe\n", "“maybe” is neither yes nor no"),
        ("section,critical\nA,yes\n", "so give it one"),
        ("section,pass_mark\nA,80\nB,70\n", "70.00 here, and 80.00 above"),
        ("section\n" + "A\n" * 1001, "limit of 1,000 sections"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_the_cause(import_template, team, content, message):
    with pytest.raises(CommandError, match=message):
        import_template(content)
    assert not team.templates.exists()


def test_a_download_uploads_as_the_same_template(import_template, client_for, owner, url, team):
    import_template(AUDIT, "--pass-mark", "79.5")
    client = client_for(owner)
    content = client.get(url("template_download", team.templates.get().pk)).content
    assert b"'+Open it" in content

    def upload(**fields):
        file = SimpleUploadedFile("Audit.csv", content)
        return client.post(url("template_upload"), {"file": file, **fields}, follow=True).text

    assert "tick Replace" in upload(name="audit", pass_mark=1)
    assert "with 3 sections" in upload(name="Copy")
    assert state_of(team, "Copy")[1:] == state_of(team)[1:] == (79.5, SECTIONS)
    upload(name="audit", pass_mark=0, replace="on")
    assert state_of(team).pass_mark == 0


def test_an_import_reads_the_answers_and_copies_the_checklist(import_template, run_import, team):
    import_template(AUDIT, "--pass-mark", "80")
    assert not run_import(VISITS, "--template", "Audit").failed
    assert verdicts(team) == [
        *("Passed", "Failed: Fire exit clear", "Passed", "Incomplete: Floors not answered"),
        "Failed: below the pass mark of 80%",
    ]
    report = stored(team)["3"]
    assert [(s.answer, s.score) for s in report.sections] == [("Yes", 1), ("N/A", None), ("", 5)]
    assert [s[5:] for s in report.sections] == [s[5:] for s in SECTIONS]
    assert report.template == team.templates.get().pk
    assert "5 unchanged" in run_import(VISITS, "--template", "Audit").out


def test_a_required_section_that_the_file_lacks_is_unanswered_until_it_comes(
    import_template, run_import, team
):
    import_template(AUDIT, "--pass-mark", "80")
    content = "id,section,score\n1,Signs of pests,No\n1,Fire exit clear,Yes\n"
    for outcome in ("1 created", "1 unchanged"):
        assert outcome in run_import(content, "--template", "Audit").out
    assert verdicts(team) == ["Incomplete: Floors not answered"]
    run_import("id,Floors\n1,5\n", "--template", "Audit")
    assert verdicts(team) == ["Passed"]


def test_a_corrected_score_takes_its_answer_and_keeps_the_checklist(
    import_template, run_import, team
):
    import_template(AUDIT)
    run_import(VISITS, "--template", "Audit")
    run_import("id,Fire exit clear\n1,0\n", "--sections", "Fire exit clear")
    assert stored(team)["1"] == stored(team)["2"]._replace(external_id="1", title="1")


def test_a_word_that_is_none_of_the_answers_is_a_question(import_template, run_import):
    import_template(AUDIT)
    assert (
        "“Partly”. What is each worth?"
        in run_import(VISITS + "6,9,1,Partly,No\n", "--template", "Audit").err
    )
