import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from reports import limits
from reports.models import Invitation, Membership, Team
from reports.teams import members
from tests.reports.tab import Tab

ACCOUNT = {"username": "new", "password1": "walnut-ladder-9", "password2": "walnut-ladder-9"}


@pytest.fixture
def invite(client_for, owner, url):
    def send(email="new@example.com", role="editor"):
        page = client_for(owner).post(url("members"), {"email": email, "role": role}, follow=True)
        return re.search(r"/join/[\w-]+/", page.text)[0]

    return send


@pytest.fixture
def manage(client_for, url):
    """`manage(actor, user, role="viewer")` returns a function that sends the change."""

    def prepare(actor, user, **data):
        client, membership = client_for(actor), Membership.objects.get(user=user)
        return lambda: client.post(url("member_change", membership.pk), data, follow=True)

    return prepare


def roles(team):
    return dict(team.memberships.values_list("user__username", "role"))


def test_the_start_page_leads_to_ones_only_team(client_for, viewer, other_team, url):
    assert client_for(viewer).get("/").url == url("list")
    other_team.memberships.create(user=viewer)
    assert "South" in client_for(viewer).get("/", follow=True).text


def test_a_person_with_no_team_is_told_how_to_get_one(client_for, django_user_model, team):
    client = client_for(django_user_model.objects.create_user("alone"))
    assert "Ask an owner" in client.get("/", follow=True).text
    assert client.post("/new-team/", {"name": "Mine", "slug": "mine"}).status_code == 403


def test_a_superuser_starts_a_team_and_reaches_any(client_for, superuser, url):
    client = client_for(superuser)
    client.post("/new-team/", {"name": "Mine", "slug": "mine"})
    assert roles(Team.objects.get(slug="mine")) == {"root": "owner"}
    assert client.get(url("members")).status_code == 200


def test_an_invited_person_makes_an_account_and_joins(invite, client, team, mailoutbox, url):
    link = invite()
    assert link in mailoutbox[0].body

    assert Tab(client, link).fill(ACCOUNT).press().url == url("list")

    assert team.memberships.get(user__email="new@example.com").role == "editor"
    assert client.get(url("report_new")).status_code == 200
    assert Client().get(link).status_code == 404


def test_someone_with_an_account_joins_by_choice(invite, client_for, outsider, team):
    tab = Tab(client_for(outsider), invite(role="viewer"))
    assert "outsider" not in roles(team)
    tab.press()
    assert roles(team)["outsider"] == "viewer"


def test_inviting_does_not_reveal_who_has_an_account(
    client_for, owner, make_member, other_team, url
):
    make_member(other_team, "owner", "hidden", email="known@example.com")
    pages = []
    for email in "known@example.com", "other@example.com":
        data = {"email": email, "role": "viewer"}
        page = client_for(owner).post(url("members"), data, follow=True).text
        pages.append(
            re.sub(r'value="[\w-]{36,}"|/join/[\w-]+|invitations/\d+', "", page).replace(email, "")
        )
        Invitation.objects.all().delete()
    assert pages[0] == pages[1]


def test_without_a_mail_server_the_owner_is_told_to_pass_the_link_on(
    client_for, owner, url, settings
):
    settings.EMAIL_BACKEND = "config.mail.UnsentBackend"
    data = {"email": "new@example.com", "role": "viewer"}
    assert "No mail could be sent" in client_for(owner).post(url("members"), data, follow=True).text


def test_a_member_who_opens_a_link_keeps_their_role_and_the_link(invite, client_for, owner, team):
    client_for(owner).post(invite(role="viewer"))
    assert roles(team) == {"owner": "owner"}
    assert Invitation.objects.exists()


@pytest.mark.parametrize("end", ["expired", "withdrawn", "replaced", "sender demoted"])
def test_a_lapsed_link_admits_nobody(invite, client, client_for, owner, team, url, end):
    link = invite()
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif end == "withdrawn":
        client_for(owner).post(url("invitation_withdraw", Invitation.objects.get().pk))
    elif end == "replaced":
        invite("NEW@example.com")
    else:
        Membership.objects.update(role="editor")

    assert client.post(link, ACCOUNT).status_code == 404
    assert "new" not in roles(team)


def test_a_link_used_twice_at_once_admits_one_person(invite, race, team):
    link = invite()
    race(
        lambda: Client().post(link, ACCOUNT),
        lambda: Client().post(link, {**ACCOUNT, "username": "second"}),
    )
    assert roles(team).keys() == {"owner", "new"}


def test_an_owner_changes_roles_and_removes_members(manage, owner, editor, viewer, team):
    manage(owner, viewer, role="owner")()
    manage(owner, editor, remove="")()
    manage(owner, viewer, role="emperor")()
    assert manage(owner, owner, remove="")().status_code == 200
    assert roles(team) == {"viewer": "owner"}


@pytest.mark.parametrize("change", [{"role": "editor"}, {"remove": ""}])
def test_the_last_active_owner_cannot_go(manage, owner, make_member, team, change):
    make_member(team, "owner", "gone", is_active=False)
    assert "needs an owner" in manage(owner, owner, **change)().text
    assert roles(team)["owner"] == "owner"


@pytest.mark.parametrize("change", [{"role": "editor"}, {"remove": ""}])
def test_of_two_owners_leaving_at_once_one_stays(manage, owner, make_member, team, race, change):
    second = make_member(team, "owner", "second")
    race(manage(owner, owner, **change), manage(second, second, **change))
    assert [name for name, role in roles(team).items() if role == "owner"] == ["second"]


def test_invitations_over_the_mail_limits_still_give_a_link(invite, mailoutbox, monkeypatch):
    monkeypatch.setattr(limits, "INVITATION_MAILS_OF_A_TEAM", 6)
    for email in [*["new@example.com"] * 7, "b@example.com", "c@example.com"]:
        link = invite(email)
    assert [mail.to[0] for mail in mailoutbox] == [*["new@example.com"] * 5, "b@example.com"]
    assert Client().get(link).status_code == 200


@pytest.mark.parametrize("where", ["members", "admin"])
@pytest.mark.parametrize("address", ["EDITOR@example.com", "private@example.com"])
def test_no_older_link_lets_a_removed_member_back(
    invite, manage, client_for, owner, editor, superuser, team, where, address
):
    link, unrelated = invite(address, "owner"), invite()
    editor.email = "editor@example.com"
    editor.save()
    if where == "members":
        manage(owner, editor, remove="")()
    else:
        tab = Tab(client_for(superuser), reverse("admin:reports_team_change", args=[team.pk]))
        row = next(k for k, v in tab.values.items() if "user" in k and v == [str(editor.pk)])
        tab.tick(row.replace("user", "DELETE")).press()

    assert [client_for(editor).post(old).status_code for old in (link, unrelated)] == [404, 404]
    assert roles(team) == {"owner": "owner"}
    if address.lower() == editor.email:
        assert Client().post(link, ACCOUNT).status_code == 404

    Client().post(unrelated, ACCOUNT)
    client_for(editor).post(invite(address, "viewer"))
    assert roles(team) == {"owner": "owner", "new": "editor", "editor": "viewer"}


def test_the_links_of_a_removed_owner_stay_dead_when_they_return(invite, owner, team):
    link = invite()
    team.memberships.all().delete()
    team.memberships.create(user=owner, role="owner")
    assert Client().get(link).status_code == 404


def test_a_members_address_is_not_invited(client_for, owner, make_member, team, url):
    make_member(team, "editor", "bo", email="bo@example.com")
    tab = Tab(client_for(owner), url("members")).fill(email="Bo@example.com", role="owner")
    tab.press()
    assert "bo has this address, and is already in the team" in tab.text
    assert not Invitation.objects.exists()


def test_inviting_twice_at_once_sends_one_mail_and_shows_its_link(
    client_for, owner, url, race, mailoutbox
):
    first, second = (Tab(client_for(owner), url("members")) for _ in range(2))
    second.values = first.fill(email="new@example.com", role="viewer").values
    race(first.press, second.press)

    [mail] = mailoutbox
    link = re.search(r"/join/[\w-]+/", mail.body)[0]
    assert link in second.client.get(url("members")).text
    assert Client().get(link).status_code == 200

    Invitation.objects.all().delete()
    first.press()
    assert Client().get(link).status_code == 404


def test_joining_twice_is_joining_once(invite, client_for, outsider, team, url):
    link, signed_in = invite(), client_for(outsider)
    assert [signed_in.post(link).url for _ in range(2)] == [url("list")] * 2

    link = invite("other@example.com")
    Client().post(link, ACCOUNT)
    assert Client().post(link, {**ACCOUNT, "password1": "a guess"}).status_code == 404
    assert "Welcome to North" in Client().post(link, ACCOUNT, follow=True).text
    assert len(roles(team)) == 3


def test_removing_withdrawing_and_starting_a_team_twice_end_as_once(
    invite, manage, client_for, owner, editor, superuser, url
):
    invite()
    withdrawal = url("invitation_withdraw", Invitation.objects.get().pk)
    for press in (
        manage(owner, editor, remove=""),
        lambda: client_for(owner).post(withdrawal, follow=True),
        lambda: client_for(superuser).post("/new-team/", {"name": "A", "slug": "a"}, follow=True),
    ):
        first, second = press(), press()
        assert first.redirect_chain == second.redirect_chain != []


def test_removing_a_member_offers_to_withdraw_the_links_that_are_open(
    invite, manage, client_for, owner, editor, url
):
    older = invite("private@example.com")
    assert "Withdraw this link" not in client_for(owner).get(url("members")).text
    page = manage(owner, editor, remove="")().text
    assert "<li>private@example.com, as editor</li>" in page
    assert "Withdraw this link" in page
    newer = invite()

    client_for(owner).post(url("invitations_withdraw"))

    assert [Client().get(link).status_code for link in (older, newer)] == [404, 200]


@pytest.mark.parametrize(
    ("account", "advice"),
    [
        ({"email": "NEW@example.com"}, "Sign in with it"),
        ({"username": "new@example.com"}, "Sign in with it"),
        ({"email": "new@example.com", "is_active": False}, "switched off"),
    ],
)
def test_an_address_that_has_an_account_gets_no_second(
    invite, make_member, other_team, team, account, advice
):
    make_member(other_team, "viewer", **account)
    link = invite()
    assert advice in Client().get(link).text
    assert advice in Client().post(link, ACCOUNT).text
    assert roles(team) == {"owner": "owner"}


def test_a_username_cannot_be_someone_elses_address(invite, make_member, other_team):
    make_member(other_team, "viewer", email="ada@example.com")
    page = Client().post(invite(), {**ACCOUNT, "username": "ada@example.com"})
    assert "Another account has this email address" in page.text


def test_two_teams_links_used_at_once_make_one_account(
    invite, outsider, other_team, race, django_user_model
):
    secret, _ = members.invite(other_team, "new@example.com", "viewer", outsider, uuid4())
    link = invite()
    race(
        lambda: Client().post(link, ACCOUNT),
        lambda: Client().post(f"/join/{secret}/", {**ACCOUNT, "username": "second"}),
    )
    assert django_user_model.objects.filter(email="new@example.com").count() == 1
