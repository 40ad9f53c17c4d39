import pytest
from django.utils import timezone

from flatten.testing import assert_no_drift, drain
from reports.entry.saving import state_of
from reports.mending import renaming
from reports.models import Author, FlatReport, Subject, Tag
from reports.models.labels import SectionName
from tests.reports.tab import Tab

MODELS = {"authors": Author, "subjects": Subject, "tags": Tag, "sections": SectionName}
CREDIT = {"who": "", "via": "mending"}


@pytest.fixture(params=MODELS)
def kind(request):
    return request.param


@pytest.fixture
def under(kind, make_report, team):
    """Makes a report with this author, subject, tag or section."""

    def make(name, **fields):
        name = MODELS[kind].named(team.pk, [name])[name].name
        given = {
            "authors": {"author": name},
            "subjects": {"subject": name},
            "tags": {"tags": [name]},
            "sections": {"sections": [(name, 1)]},
        }
        return make_report(**given[kind], **fields)

    return make


@pytest.fixture
def rename(client_for, owner, url, kind):
    def send(old, new):
        tab = Tab(client_for(owner), f"{url('names')}?kind={kind}&q={old}").fill(name=new)
        tab.press()
        return tab

    return send


def name_in(report, kind):
    state = state_of(report)
    names = [state.author, state.subject, ";".join(state.tags), state.sections[0].name]
    return dict(zip(MODELS, names, strict=True))[kind]


def test_a_name_is_changed_in_each_report_and_its_history(under, rename, kind):
    report = under("nort")
    rename("nort", "Nort")
    rename("Nort", "North")
    assert name_in(report, kind) == "North"
    what = "Name of “North”" if kind == "sections" else MODELS[kind].__name__
    assert report.revisions.first().differences == [[what, "Nort", "North"]]


def test_merging_asks_first_and_the_old_name_then_means_the_other(under, rename, kind):
    kept, merged, deleted = under("North"), under("Nrth"), under("Nrth", deleted_at=timezone.now())
    drain()

    tab = rename("Nrth", "north")
    assert "Merge “Nrth” into “North”?" in tab.text
    assert name_in(merged, kind) == "Nrth"
    assert [tab.press().status_code for _ in range(2)] == [302, 302]

    assert {name_in(report, kind) for report in (kept, merged, deleted, under("nrth"))} == {"North"}
    assert [report.revisions.count() for report in (kept, merged, deleted)] == [0, 1, 1]
    drain()
    assert_no_drift(FlatReport)


@pytest.mark.parametrize("kind", ["tags"])
def test_a_report_with_both_tags_keeps_one(make_report, rename):
    report = make_report(tags=["a", "b"])
    rename("a", "b").press()
    assert state_of(report).tags == {"b"}


@pytest.mark.parametrize("kind", ["tags"])
@pytest.mark.parametrize(
    ("name", "message"),
    [("", "Type a name"), ("a;b", "cannot hold “;”"), ("x" * 201, "at most 200")],
)
def test_a_bad_name_is_refused(under, rename, name, message):
    under("old")
    tab = rename("old", name)
    assert message in tab.client.get(tab.url).text
    assert Tag.objects.get().name == "old"


def test_another_teams_names_are_neither_changed_nor_merged_with(
    client_for, owner, make_report, other_team, url
):
    ours, theirs = make_report(author="Ada"), make_report(author="Bo", team=other_team)
    address = url("names") + "?kind=authors"
    client_for(owner).post(address, {"label": theirs.author_id, "name": "Mine"})
    client_for(owner).post(
        address, {"label": ours.author_id, "name": "Bo", "into": theirs.author_id}
    )
    assert list(Author.objects.values_list("name", flat=True)) == ["Bo", "Bo"]


@pytest.mark.parametrize("kind", ["sections"])
def test_merged_sections_keep_their_scores_and_templates_follow(
    make_report, team, other_team, rename
):
    SectionName.named(team.pk, ["Roof", "Top"])
    ours, theirs = (
        make_report(team=each, sections=[("Roof", 1), ("Top", 2)]) for each in (team, other_team)
    )
    template = team.templates.create(name="Audit")
    template.sections.create(name="Top")
    rename("Top", "roof").press()
    assert list(ours.sections.values_list("name", "score")) == [("Roof", 1), ("Roof", 2)]
    assert [section.name for section in theirs.sections.all()] == ["Roof", "Top"]
    assert template.sections.get().name == "Roof"


def test_a_former_name_is_shown_and_can_be_freed(under, rename, kind, team):
    report = under("Beta")
    tab = rename("Beta", "Gamma")
    assert MODELS[kind].renamed(team.pk, ["BETA", "gamma", "New"]) == {"BETA": "Gamma"}
    tab = Tab(tab.client, tab.url.replace("Beta", "Gamma"))
    assert "“beta” is filed here too" in tab.text
    tab.press(free="beta")
    assert (name_in(report, kind), name_in(under("Beta"), kind)) == ("Gamma", "Beta")


def test_a_name_is_deleted_only_when_nothing_uses_it(under, kind, client_for, owner, url):
    report = under("Old")
    tab = Tab(client_for(owner), f"{url('names')}?kind={kind}&q=Old")

    def answer():
        tab.press(delete="yes")
        return tab.client.get(tab.url).text

    assert "is used by reports" in answer()
    report.deleted_at = timezone.now()
    report.save()
    assert "is used by deleted reports that can still be restored" in answer()
    report.delete()
    assert "Deleted “Old”" in answer()
    assert not MODELS[kind].objects.filter(name="Old").exists()


@pytest.mark.parametrize("kind", ["authors", "sections"])
@pytest.mark.parametrize("merge_first", [True, False])
def test_a_report_saved_during_a_merge_gets_the_merged_name(race, under, kind, team, merge_first):
    labels = MODELS[kind].named(team.pk, ["Old", "New"])

    def merge():
        renaming.merge(labels["Old"], labels["New"], **CREDIT)

    def save():
        return under("old")

    report = race(merge, save)[1] if merge_first else race(save, merge)[0]
    assert name_in(report, kind) == "New"
