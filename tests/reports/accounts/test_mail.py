"""Invitations and reset links, through a real server."""

import re

import pytest
from django.test import Client
from django.urls import reverse


@pytest.fixture
def ask_for_both(client_for, make_member, team, url):
    def ask():
        owner = make_member(team, "owner", password="walnut-ladder-9", email="ada@example.com")
        invitation = {"email": "new@example.com", "role": "viewer"}
        return (
            client_for(owner).post(url("members"), invitation, follow=True).text,
            Client()
            .post(reverse("reports:password_reset"), {"email": owner.email}, follow=True)
            .text,
        )

    return ask


def test_both_links_arrive_and_work(mail_server, ask_for_both, team):
    team.name = "Zürich\nNord"
    team.save()
    inbox = mail_server()

    invited, reset = ask_for_both()

    assert "Mailed new@example.com" in invited
    assert "tried to mail it a link" in reset
    assert [mail["To"] for mail in inbox] == ["new@example.com", "ada@example.com"]
    assert inbox[0]["Subject"] == "Join Zürich Nord"
    for mail, heading in zip(inbox, ["Make an account", "Choose a new password"], strict=True):
        link = re.search(r"http://\S+", mail.get_content())[0]
        assert heading in Client().get(link, follow=True).text


@pytest.mark.parametrize("fault", [{"password": "wrong"}, {"trusted": False}], ids=str)
def test_no_page_claims_a_mail_that_the_server_did_not_take(mail_server, ask_for_both, fault):
    inbox = mail_server(**fault)
    invited, reset = ask_for_both()
    assert "No mail could be sent" in invited
    assert "No link was sent" in reset
    assert inbox == []


@pytest.mark.parametrize("command", ["MAIL", "RCPT", "DATA"])
def test_a_refused_mail_is_not_promised_and_tells_of_no_account(mail_server, ask_for_both, command):
    mail_server().refusals[command] = "550 Not here"
    invited, reset = ask_for_both()
    stranger = Client().post(reverse("reports:password_reset"), {"email": "x@x.org"}, follow=True)

    assert "No mail could be sent" in invited
    told, stranger_told = (re.findall('class="notice.*', page) for page in (reset, stranger.text))
    assert told == stranger_told
    assert ("If none comes" if command == "DATA" else "No link was sent") in told[0]
