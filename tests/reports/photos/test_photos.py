"""From the upload to the purge."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from reports import limits
from reports.mending import renaming
from reports.models import Photo, Report, SectionName, StoredFile, trash
from reports.photos import keeping
from tests.reports.photos.pictures import add_photo, opened, picture
from tests.reports.tab import Tab


@pytest.fixture
def upload(client_for, editor, url):
    def send(content=None, user=editor, **extra):
        content = picture() if content is None else content
        return client_for(user).post(
            url("photo_upload"), content, "application/octet-stream", **extra
        )

    return send


@pytest.fixture
def new(upload):
    """What the script adds to the form for a photo that it has uploaded."""
    return lambda **more: f"+{upload(**more).json()['key']}"


@pytest.fixture
def edit(client_for, editor, url):
    return lambda report: Tab(client_for(editor), url("report_edit", report.pk))


def places(report):
    return [(photo.section.name, f"+{photo.pk}") for photo in report.photos.all()]


def shown(page):
    return re.findall(r'<img src="([^"]+-small.jpg[^"]*)"', page.text)


def test_photos_outlast_a_refused_save_and_join_their_sections_once(client_for, editor, url, new):
    first, second, third = new(), new(), new()
    tab = Tab(client_for(editor), url("report_new")).sections(["Roof", "x"], [""], ["Wall", "2"])
    tab.fill(title="Visit", section_photos=[f"{first} {second}", "", third]).press()
    assert len(shown(tab.response)) == 3
    tab.fill(section_score=["1", "", "2"])
    assert [tab.press().status_code for _ in range(2)] == [302, 302]

    report = Report.objects.get()
    assert places(report) == [("Roof", first), ("Roof", second), ("Wall", third)]
    page = tab.client.get(report.get_absolute_url())
    assert "no longer kept" not in page.text
    assert [opened(tab.client.get(src).content).size for src in shown(page)] == [(300, 200)] * 3
    assert report.revisions.count() == 1


def test_a_save_changes_only_the_photos_that_its_person_did(make_report, edit, new):
    report = make_report()
    old = add_photo(report, report.sections.first())
    mine, theirs, stale = edit(report), edit(report), edit(report)
    assert mine.values["section_photos"] == [str(old.pk), ""]
    theirs.fill(section_photos=[f"{old.pk} {(their := new())}", ""]).press()
    mine.fill(
        section_photos=[f"-{old.pk}", (my := new())], section_name=["Tubes", "Valves"]
    ).press()
    assert stale.fill(title="Cellar").press().status_code == 302
    assert places(report) == [("Tubes", their), ("Valves", my)]
    assert report.revisions.all()[1].differences == [
        ["Photos of “Tubes”", "1 removed", None],
        ["Photos of “Valves”", None, "1 added"],
    ]
    assert list(keeping.unwanted()) == [old]


def test_a_form_cannot_take_or_remove_a_photo_that_is_not_its_own(make_report, other_team, edit):
    report, other = make_report(), make_report()
    taken = add_photo(other, other.sections.first())
    foreign = keeping.upload(other_team, picture(), who="bo")
    tab = edit(report).fill(section_photos=[f"+{taken.pk} +{foreign.pk} junk", f"-{taken.pk}"])
    tab.press()
    assert list(Photo.objects.values_list("report", flat=True)) == [other.pk, None]
    assert "no longer kept: 2" in tab.client.get(report.get_absolute_url()).text


def test_too_many_photos_in_a_section_are_refused(make_report, edit, new, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PHOTOS", 1)
    tab = edit(make_report()).fill(section_photos=[f"{new()} {new()}", ""])
    assert "up to 1 photos in one place" in tab.press().text


def test_a_photo_outlives_its_section_and_returns_to_its_namesake(
    make_report, client_for, editor, url
):
    report, client = make_report(), client_for(editor)
    photo = add_photo(report, report.sections.first())
    report.sections.first().delete()
    page = client.get(report.get_absolute_url())
    assert ("sections that were removed" in page.text, len(shown(page))) == (True, 1)
    again = report.sections.create(name="Pipes")
    page = client.get(report.get_absolute_url())
    assert ("sections that were removed" in page.text, len(shown(page))) == (False, 1)
    again.delete()
    client.post(url("photo_remove", report.pk), {"photo": photo.pk})
    assert not shown(client.get(report.get_absolute_url()))


def test_photos_are_deleted_restored_and_purged_with_their_report(
    make_report, team, client_for, viewer, editor, url
):
    report, kept = make_report(), add_photo(make_report())
    address = url("photo", add_photo(report, report.sections.first()).pk, "large")
    seen = client_for(viewer).get(address)

    def statuses():
        again = {"If-None-Match": seen["ETag"]}
        return [
            client_for(user).get(address, headers=again).status_code for user in (viewer, editor)
        ]

    assert (seen["Cache-Control"], statuses()) == ("private, no-cache", [304, 304])
    trash.delete([report.pk], who="", via="form")
    keeping.purge()
    assert statuses() == [404, 304]
    trash.restore(team.pk, [report.pk], who="", via="form")
    assert client_for(viewer).get(address).content == seen.content

    Report.objects.filter(pk=report.pk).update(deleted_at=timezone.now() - trash.KEPT)
    assert statuses() == [404, 404]
    trash.purge()
    assert statuses() == [404, 404]
    keeping.purge()
    assert (list(Photo.objects.all()), StoredFile.objects.count()) == ([kept], 2)


def test_an_upload_waits_as_long_as_a_draft_and_no_longer_than_its_team(team, other_team):
    young, old, _ = (keeping.upload(t, picture(), who="ada") for t in (team, team, other_team))
    assert young.waits_until > timezone.now() + timedelta(days=limits.RECEIPT_DAYS - 1)
    Photo.objects.filter(pk=old.pk).update(waits_until=timezone.now())
    other_team.delete()
    keeping.purge()
    assert (list(Photo.objects.all()), StoredFile.objects.count()) == ([young], 2)


def test_a_refused_upload_gives_its_reason_and_stores_nothing(upload, monkeypatch):
    assert "not a JPEG" in upload(b"%PDF-1.7").json()["reason"]
    assert "limit of 30 MB" in upload(CONTENT_LENGTH=str(10**9)).json()["reason"]
    assert not Photo.objects.exists()
    monkeypatch.setattr(limits, "PHOTOS_OF_A_PERSON", 1)
    assert [upload().status_code for _ in range(2)] == [201, 429]


def test_a_viewer_closes_their_follow_up_with_a_photo(
    make_report, make_follow_up, viewer, client_for, upload, new, url
):
    assert upload(user=viewer).status_code == 403
    follow_up = make_follow_up(report := make_report(), viewer)
    tab = Tab(client_for(viewer), url("follow_up", follow_up.pk))
    tab.fill(photos=new(user=viewer)).press()
    assert len(shown(tab.response)) == 1  # the note is missing
    assert [tab.fill(note="Mended").press().status_code for _ in range(2)] == [302, 302]
    assert "closed, with 1 photo: “Mended”" in report.revisions.first().differences[0][2]
    for page in (follow_up, report):
        (address,) = shown(tab.client.get(page.get_absolute_url()))
        assert tab.client.get(address).status_code == 200


def test_photos_that_change_after_a_lost_answer_are_in_the_history(client_for, editor, url, new):
    tab = Tab(client_for(editor), url("report_new")).sections(["Roof", "1"])
    tab.fill(title="Visit", section_photos=(first := new())).press()
    tab.fill(section_photos=f"-{first[1:]} {(second := new())}").press()

    report = Report.objects.get()
    assert places(report) == [("Roof", second)]
    assert report.revisions.first().differences == [["Photos of “Roof”", "1 removed", "1 added"]]


def test_a_closing_that_is_sent_again_keeps_its_new_photo(
    make_report, make_follow_up, editor, client_for, new, url
):
    follow_up = make_follow_up(report := make_report(), editor)
    tab = Tab(client_for(editor), url("follow_up", follow_up.pk))
    tab.fill(note="Mended").press()
    tab.fill(photos=(photo := new()))
    assert [tab.press().status_code for _ in range(2)] == [302, 302]

    assert [f"+{each.pk}" for each in follow_up.photos.all()] == [photo]
    assert [each.differences[0][2] for each in report.revisions.all()][:-1] == [
        "Follow-up “Mend the pipe” closed, with 1 photo: “Mended”",
        "Follow-up “Mend the pipe” closed: “Mended”",
    ]


@pytest.mark.parametrize("name", ["Tubes", "Valves"], ids=["renamed", "merged"])
def test_photos_and_follow_ups_stay_with_a_section_that_came_back_and_has_a_new_name(
    make_report, make_follow_up, team, editor, client_for, name
):
    report, client = make_report(), client_for(editor)
    section = report.sections.first()
    add_photo(report, section)
    follow_up = make_follow_up(report, editor, section=section)
    section.delete()
    report.sections.create(name="Pipes", score=0, max_score=1, critical=True)
    names = SectionName.find(team.pk, ["Pipes", "Valves"])
    change = renaming.merge if name in names else renaming.rename
    change(names["Pipes"], names.get(name, name), who="ada", via="form")

    page = client.get(report.get_absolute_url())
    assert f"Failed: {name}" in page.text
    assert "sections that were removed" not in page.text
    assert "Nobody has been asked" not in page.text
    page = client.get(follow_up.get_absolute_url())
    assert (f"From “{name}”" in page.text, len(shown(page))) == (True, 1)
