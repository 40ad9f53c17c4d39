import pytest
from django.utils import timezone

from flatten.testing import assert_no_drift, drain
from reports.entry.saving import state_of
from reports.models import Author, FlatReport, Subject, Tag
from tests.reports.tab import Tab

MODELS = {"authors": Author, "subjects": Subject, "tags": Tag}


@pytest.fixture(params=MODELS)
def kind(request):
    return request.param


@pytest.fixture
def under(kind, make_report):
    """Makes a report with this author, subject or tag."""

    def make(name, **fields):
        given = {
            "authors": {"author": name},
            "subjects": {"subject": name},
            "tags": {"tags": [name]},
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
    return {"authors": state.author, "subjects": state.subject, "tags": ";".join(state.tags)}[kind]


def test_a_name_is_changed_in_each_report_and_its_history(under, rename, kind):
    report = under("nort")
    rename("nort", "Nort")
    rename("Nort", "North")
    assert name_in(report, kind) == "North"
    assert report.revisions.first().differences == [[MODELS[kind].__name__, "Nort", "North"]]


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
