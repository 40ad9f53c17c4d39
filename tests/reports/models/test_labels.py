from decimal import Decimal
from importlib import import_module
from uuid import uuid4

from django.apps import apps

from reports.entry import saving
from reports.entry.merging import Edit
from reports.entry.versions import Opened
from reports.models import Author, Report, ReportState, Subject, Tag, writing

CREDIT = {"who": "ada", "via": "form"}


def state(external_id, author="", tags=(), **more):
    return ReportState(external_id, "Roof", author, None, frozenset(tags), (), **more)


def stored(team, typed):
    [pk] = writing.write(team.pk, [typed], **CREDIT)
    return ReportState.load([pk])[pk]


def test_case_and_spacing_make_no_second_name(team):
    first = stored(team, state("1", "Zoë Lin", ["Weekly", "weekly"], subject="Mill Lane"))
    second = stored(team, state("2", "ZOË  LIN", ["WEEKLY"], subject="mill\nlane"))
    assert first == state("1", "Zoë Lin", ["Weekly"], subject="Mill Lane")
    assert second[1:] == first[1:]
    assert stored(team, state("3", "Zoe Lin")).author == "Zoe Lin"


def test_two_people_who_bring_one_name_at_once_share_it(team, race):
    names = race(lambda: Tag.named(team.pk, ["Weekly"]), lambda: Tag.named(team.pk, ["weekly"]))
    assert names[0]["Weekly"] == names[1]["weekly"] == Tag.objects.get()


def test_a_former_name_means_the_renamed_author_until_another_takes_it(team, other_team):
    author = Author.named(team.pk, ["ada"])["ada"]
    for author.name in ("Ada Byron", "Ada King"):
        author.save()
    assert stored(team, state("1", "Ada")).author == "Ada King"
    assert stored(other_team, state("1", "Ada")).author == "Ada"

    other = Author.objects.create(team=team, name="ADA")
    other.name = "Ada Palmer"
    other.save()
    assert stored(team, state("2", "ada")).author == "Ada Palmer"
    assert stored(team, state("3", "ada byron")).author == "Ada King"


def test_another_spelling_is_neither_a_change_nor_a_conflict(team):
    stamp = uuid4()
    stored(team, state("0", "Ada", ["Weekly"]))
    typed = state("1", "ada", ["weekly"])
    pk = saving.create(team, typed, stamp, **CREDIT)
    report = Report.objects.get(pk=pk)
    saved = saving.version_of(report)
    for opened in (Opened.of(saved), Opened()):
        saving.update(team.pk, pk, Edit(saved._replace(state=typed), opened), **CREDIT)
    assert report.revisions.count() == 1


def test_the_subject_and_pass_mark_are_written_and_have_a_history(team):
    before = stored(team, state("1", subject="Mill", pass_mark=Decimal(80)))
    report, after = Report.objects.get(), state("1", subject="Quay")
    writing.write(team.pk, updated=[writing.Update(report.pk, before, after)], **CREDIT)
    assert saving.state_of(report) == after
    assert Subject.objects.count() == 2
    assert report.revisions.first().differences == [
        ["Subject", "Mill", "Quay"],
        ["Pass mark", "80.00", None],
    ]


def test_the_upgrade_merges_namesakes_and_keeps_their_spellings_in_history(team, other_team):
    ada, lower = Author.objects.bulk_create(Author(team=team, name=n) for n in ("Ada", "ada"))
    rare, usual = Tag.objects.bulk_create(Tag(team=team, name=n) for n in ("WEEKLY", "Weekly"))
    Tag.objects.bulk_create([Tag(team=other_team, name="weekly")])
    wanted = [(ada, [usual]), (ada, [usual]), (ada, [usual, rare]), (lower, [rare])]
    for number, (author, tags) in enumerate(wanted):
        last = team.reports.create(external_id=number, title="Roof", author=author)
        last.tags.set(tags)

    import_module("reports.migrations.0011_one_label_for_a_name").give_keys(apps, None)

    states = ReportState.load(team.reports.values_list("pk", flat=True))
    assert [(s.author, s.tags) for s in states.values()] == [("Ada", {"Weekly"})] * 4
    assert sorted(Tag.objects.values_list("name", "key")) == [
        ("Weekly", "weekly"),
        ("weekly", "weekly"),
    ]
    assert [revision.differences for revision in last.revisions.all()] == [
        [["Tag", "WEEKLY", "Weekly"]],
        [["Author", "ada", "Ada"]],
    ]
