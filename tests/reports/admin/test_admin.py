from decimal import Decimal

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from reports.entry.saving import state_of
from reports.models import Author, Membership, Report, Section, SectionState, Tag
from tests.reports.tab import Tab

SECRET = "Classified"


def page(name, *args):
    return reverse(f"admin:{name}", args=args)


def rows(*sections, start=0):
    """Inline inputs for sections given as `(name, score, position)`, or a beginning of that."""
    fields = {"sections-TOTAL_FORMS": start + len(sections)}
    for index, section in enumerate(sections, start):
        for name, value in zip(("name", "score", "position"), section, strict=False):
            fields[f"sections-{index}-{name}"] = value
    return fields


@pytest.fixture
def client(client_for, staff):
    """An editor of one team, who holds every permission there is."""
    staff.user_permissions.set(Permission.objects.all())
    return client_for(staff)


@pytest.fixture
def theirs(make_report, other_team):
    return make_report(SECRET, team=other_team, author=SECRET, tags=[SECRET])


def choices(client, field, term=""):
    query = {"app_label": "reports", "model_name": "report", "field_name": field, "term": term}
    return [row["text"] for row in client.get(page("autocomplete"), query).json()["results"]]


def test_a_report_is_added_with_its_sections_and_history(client, make_report):
    other = make_report(tags=["a"])
    tab = Tab(client, page("reports_report_add"))
    tab.fill(title="Roof", author=other.author_id, tags=other.tags.get().pk)

    tab.fill(rows(("Last", ""), ("Second", "1,5", 7), ("First", "2", 3), ("",))).press()

    report = Report.objects.get(title="Roof")
    assert state_of(report).tags == {"a"}
    assert state_of(report).sections == (
        SectionState("First", Decimal(2)),
        SectionState("Second", Decimal("1.5")),
        SectionState("Last"),
    )
    assert list(report.revisions.values_list("who", "via")) == [("staff", "admin")]
    assert client.get(page("reports_report_history", report.pk)).url.endswith("#history")


def test_an_invalid_page_keeps_what_was_typed_and_what_was_deleted(client, make_report):
    report = make_report(sections=[("Gone", "1"), ("Pipes", "1", "5")])
    tab = Tab(client, page("reports_report_change", report.pk)).tick("sections-0-DELETE")

    tab.fill({"sections-1-score": "6"}).press()
    assert "6 is above the maximum of 5" in tab.text
    assert tab.values["sections-0-score"] == ["6"]

    tab.fill({"sections-0-score": "5"}).press()
    assert list(report.sections.values_list("name", "score")) == [("Pipes", 5)]


def test_a_post_without_the_inline_removes_no_sections(client, make_report):
    tab = Tab(client, page("reports_report_change", make_report().pk))
    tab.values = {k: v for k, v in tab.values.items() if not k.startswith("sections-")}
    assert tab.press().status_code == 200
    assert Section.objects.count() == 2


def test_a_thousand_sections_are_saved_and_one_more_is_refused(client, make_report):
    report = make_report(sections=[])
    tab = Tab(client, page("reports_report_change", report.pk))
    sections = [(f"Part {n}", "1") for n in range(1000)]
    assert tab.fill(rows(*sections)).press().status_code == 302

    tab.fill(rows(*sections, ("One more",))).press()

    assert "at most 1,000 sections, and here are 1,001" in tab.text
    assert report.sections.count() == 1000


def test_no_list_or_choice_shows_another_team(client, make_report, theirs):
    report = make_report(tags=["ours"])
    for model in "report", "author", "tag":
        for query in {}, {"team": "south"}, {"team__slug": "south"}, {"q": "Class"}, {"team": "\0"}:
            text = client.get(page(f"reports_{model}_changelist"), query, follow=True).text
            assert SECRET not in text
            assert "South" not in text
        assert "South" not in client.get(page(f"reports_{model}_add")).text
    assert (choices(client, "author"), choices(client, "tags")) == (["Ada"], ["ours"])
    assert choices(client, "tags", "\0") == []

    tab = Tab(client, page("reports_report_change", report.pk))
    tab.fill(author=theirs.author_id, tags=theirs.tags.get().pk).press()
    assert "valid choice" in tab.text
    assert SECRET not in tab.text


def test_another_teams_rows_cannot_be_opened_or_deleted(client, theirs):
    for row in theirs, theirs.author, theirs.tags.get():
        name = f"reports_{row._meta.model_name}"
        for view in "change", "history", "delete":
            for send in client.get, client.post:
                response = send(page(f"{name}_{view}", row.pk), {"post": "yes"}, follow=True)
                assert SECRET not in response.text
        kind = ContentType.objects.get_for_model(row).pk
        assert client.get(page("view_on_site", kind, row.pk)).status_code == 404
        action = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        client.post(page(f"{name}_changelist"), action)
        assert type(row).objects.filter(pk=row.pk).exists()


def test_editing_in_one_team_gives_no_right_to_edit_in_another(client, staff, theirs):
    theirs.team.memberships.create(user=staff, role="viewer")
    tab = Tab(client, page("reports_report_change", theirs.pk))
    assert "Valves" in tab.text
    action = {"action": "delete_selected", "_selected_action": theirs.pk, "post": "yes"}

    assert tab.fill(title="Mine").press().status_code == 403
    assert client.post(page("reports_report_delete", theirs.pk), action).status_code == 403
    assert client.post(page("reports_report_changelist"), action).status_code == 403
    client.post(page("reports_tag_add"), {"team": theirs.team_id, "name": "mine"})
    assert not Tag.objects.filter(name="mine").exists()


def test_not_even_a_superuser_mixes_two_teams_in_a_report(
    client_for, superuser, make_report, theirs
):
    client, report = client_for(superuser), make_report()
    assert choices(client, "author") == ["Ada (North)", f"{SECRET} (South)"]
    for field in {"author": theirs.author_id}, {"tags": theirs.tags.get().pk}:
        tab = Tab(client, page("reports_report_change", report.pk))
        tab.fill(field).press()
        assert "from another team than North" in tab.text

    Tab(client, page("reports_author_change", report.author_id)).fill(team=theirs.team_id).press()
    assert Author.objects.get(name="Ada").team == report.team


def test_pages_that_span_teams_are_for_superusers(client, client_for, superuser, staff):
    apps = {"auth", "axes", "django_celery_results"}
    names = [m._meta.label_lower for m in admin.site._registry if m._meta.app_label in apps]
    for name in [*names, "reports.team"]:
        listing = page(f"{name.replace('.', '_')}_changelist")
        assert client.get(listing).status_code == 403, name
        assert client_for(superuser).get(listing).status_code == 200, name
    for address in (
        page("auth_user_add"),
        page("auth_user_change", staff.pk),
        page("auth_user_password_change", superuser.pk),
        page("auth_user_history", superuser.pk),
    ):
        assert client.post(address, {"is_superuser": "on"}).status_code == 403


def test_the_admin_leaves_no_team_without_an_owner(client_for, superuser, owner, team):
    client = client_for(superuser)
    demoting = Tab(client, page("reports_team_change", team.pk)).fill(
        {"memberships-0-role": "viewer"}
    )
    removing = Tab(client, page("reports_team_change", team.pk)).tick("memberships-0-DELETE")
    deleting = Tab(client, page("auth_user_delete", owner.pk)).fill(post="yes")
    for tab in demoting, removing, deleting:
        tab.press()
        assert "North needs an owner" in tab.text
    assert Membership.objects.get().role == "owner"


def test_a_superuser_deletes_a_team_with_all_it_holds(client_for, superuser, theirs, outsider):
    Tab(client_for(superuser), page("reports_team_delete", theirs.team_id)).press(post="yes")
    assert not Author.objects.exists()


def test_renaming_an_author_and_deleting_a_tag_show_in_history(client, make_report):
    Membership.objects.update(role="owner")
    report, untouched = make_report(tags=["old"]), make_report(author="Bo")
    renaming = Tab(client, page("reports_author_change", report.author_id))
    renaming.fill(name="Bo").press()
    assert "already has one with this name" in renaming.text

    renaming.fill(name="Adele").press()
    Tab(client, page("reports_tag_delete", report.tags.get().pk)).press(post="yes")

    assert [(r.who, r.differences) for r in report.revisions.all()] == [
        ("staff", [["Tag", "old", None]]),
        ("staff", [["Author", "Ada", "Adele"]]),
    ]
    assert not untouched.revisions.exists()


@pytest.mark.parametrize("kind", ["subject", "author", "tag"])
def test_only_an_owner_of_its_team_changes_a_name(client, staff, team, other_team, kind):
    other_team.memberships.create(user=staff, role="owner")
    labels = getattr(team, f"{kind}s")
    label = labels.create(name="Old")
    label.name = "New"
    label.save()
    action = {"action": "delete_selected", "_selected_action": label.pk, "post": "yes"}
    for view, data in [
        (("change", label.pk), {"name": "Mine"}),
        (("delete", label.pk), {"post": "yes"}),
        (("changelist",), action),
    ]:
        assert client.post(page(f"reports_{kind}_{view[0]}", *view[1:]), data).status_code == 403
    taking = client.post(page(f"reports_{kind}_add"), {"team": team.pk, "name": "old"})
    assert "Only an owner" in taking.text
    assert list(labels.values_list("name", "former_keys")) == [("New", ["old"])]


def test_no_second_account_gets_an_address(client_for, superuser, make_member, team, viewer):
    make_member(team, "owner", email="ada@example.com")
    for field in "email", "username":
        tab = Tab(client_for(superuser), page("auth_user_change", viewer.pk))
        tab.fill({field: "ADA@example.com"}).press()
        assert "Another account has this email address" in tab.text


def test_a_tag_cannot_hold_the_separator(client):
    tab = Tab(client, page("reports_tag_add")).fill(name="a;b")
    tab.press()
    assert "cannot hold “;”" in tab.text


def test_a_teams_last_owner_is_not_deactivated(client_for, superuser, owner, make_member, team):
    tab = Tab(client_for(superuser), page("auth_user_change", owner.pk))
    tab.fill(is_active=[]).press()
    assert "North needs an owner" in tab.text

    make_member(team, "owner", "second")
    assert tab.press().status_code == 302
    owner.refresh_from_db()
    assert not owner.is_active


def test_a_removed_member_finds_nothing_of_the_team_in_the_admin(client, make_report):
    Tab(client, page("reports_report_change", make_report().pk)).fill(title=SECRET).press()
    client.get(page("index"))  # Shows the message of the save.
    Membership.objects.all().delete()
    assert SECRET not in client.get(page("index")).text


def test_deleting_a_tag_or_a_team_names_no_join_rows(client_for, superuser, make_report, team):
    tag = make_report("Attic", tags=["old"]).tags.get()
    client = client_for(superuser)
    text = client.get(page("reports_tag_delete", tag.pk)).text
    assert "Attic" in text
    assert "object (" not in text + client.get(page("reports_team_delete", team.pk)).text


def test_a_subject_and_a_pass_mark_are_saved_but_no_absurd_year(client, make_report, team):
    report, subject = make_report(), team.subjects.create(name="Annex")
    tab = Tab(client, page("reports_report_change", report.pk))
    tab.fill(subject=subject.pk, pass_mark="80", published_on="0026-01-01").press()
    assert "Check the year" in tab.text
    tab.fill(published_on="").press()
    assert (state_of(report).subject, state_of(report).pass_mark) == ("Annex", 80)
