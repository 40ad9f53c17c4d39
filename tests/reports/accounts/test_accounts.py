import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from reports.models import MailQuota
from tests.reports.tab import Tab

OLD, NEW = "walnut-ladder-9", "copper-meadow-4"


@pytest.fixture(autouse=True)
def account(team, make_member):
    return make_member(team, "editor", "ada", password=OLD, email="ada@example.com")


def sign_in(password, username="ada", page="reports:login", **more):
    return Client().post(reverse(page), {"username": username, "password": password, **more})


def test_signing_in_returns_to_the_page_asked_for_but_never_to_another_site(url):
    assert sign_in(OLD, next=url("report_new")).url == url("report_new")
    assert sign_in(OLD, next="https://example.com/").url == "/"


def test_signing_out_ends_the_session(client_for, account, url):
    client = client_for(account)
    client.post(reverse("reports:logout"))
    assert client.get(url("report_new")).status_code == 302


@pytest.mark.parametrize("page", ["reports:login", "admin:login"])
def test_five_wrong_passwords_pause_even_the_right_one(page):
    for _ in range(5):
        sign_in("wrong", page=page)
    response = sign_in(OLD)
    assert response.status_code == 429
    assert "paused for 15 minutes" in response.text


@pytest.mark.parametrize("page", ["reports:login", "admin:login"])
@pytest.mark.parametrize("username", ["x" * 300, "a\0b"], ids=["long", "nul"])
def test_an_impossible_username_is_an_ordinary_error(page, username):
    assert sign_in("wrong", username, page).status_code == 200


def test_a_password_is_changed(client_for, account):
    tab = Tab(client_for(account), reverse("reports:password_change"))
    tab.fill(old_password=OLD, new_password1=NEW, new_password2=NEW).press()
    assert (sign_in(OLD).status_code, sign_in(NEW).status_code) == (200, 302)


def test_a_reset_link_works_once_and_ends_a_pause(client, mailoutbox):
    for _ in range(5):
        sign_in("wrong")
    Tab(client, reverse("reports:password_reset")).fill(email="ada@example.com").press()
    link = re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]

    Tab(client, client.get(link).url).fill(new_password1=NEW, new_password2=NEW).press()

    assert sign_in(NEW).status_code == 302
    assert "no longer works" in Client().get(link, follow=True).text


@pytest.mark.parametrize(("email", "mails"), [("ada@example.com", 5), ("nobody@example.com", 0)])
def test_five_resets_an_hour_with_or_without_an_account(client, mailoutbox, email, mails):
    def ask(email):
        return client.post(reverse("reports:password_reset"), {"email": email}).status_code

    assert [ask(email) for _ in range(5)] == [302] * 5
    assert (ask(email.upper()), ask("other@example.com")) == (429, 302)
    assert len(mailoutbox) == mails
    MailQuota.objects.update(resets_at=timezone.now())
    assert ask(email) == 302


def test_a_session_does_not_run_out_under_an_open_form(client_for, account, url):
    client = client_for(account)
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=1))
    client.get(url("report_new"))
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=13)


def test_an_email_address_signs_in_unless_two_accounts_share_it(make_member, team):
    assert sign_in(OLD, "Ada@Example.com").status_code == 302
    make_member(team, "viewer", "twin", password=OLD, email="ada@example.com")
    assert "type your username" in sign_in(OLD, "ada@example.com").text


def test_guesses_under_the_address_and_the_username_count_together():
    for name in ["ada", "ada@example.com", "ADA@example.com", "ada", "Ada@example.com"]:
        sign_in("wrong", name)
    assert sign_in(OLD, "adA@example.com").status_code == 429


@pytest.mark.parametrize(
    "backend", ["config.mail.UnsentBackend", "django.core.mail.backends.console.EmailBackend"]
)
def test_without_a_mail_server_no_reset_link_is_promised(client, settings, backend):
    settings.EMAIL_BACKEND = backend
    for send in client.get, client.post:
        page = send(reverse("reports:password_reset"), {"email": "ada@example.com"}).text
        assert "no mail server" in page
        assert "Ask the site's administrator" in page


def test_a_huge_username_is_refused_with_a_small_page():
    assert len(sign_in("wrong", "x" * 1_000_000).content) < 50_000


@pytest.mark.parametrize("where", ["admin", "shell"])
def test_a_password_that_a_superuser_sets_ends_a_pause(client_for, superuser, account, where):
    for _ in range(5):
        sign_in("wrong", "ada@example.com")
    account.save()
    assert sign_in(OLD).status_code == 429
    if where == "admin":
        address = reverse("admin:auth_user_password_change", args=[account.pk])
        client_for(superuser).post(address, {"password1": NEW, "password2": NEW})
    else:
        account.set_password(NEW)
        account.save()
    assert sign_in(NEW).status_code == 302


def test_a_pause_offers_a_reset_link_only_if_one_can_be_sent(settings):
    for _ in range(5):
        sign_in("wrong")
    assert reverse("reports:password_reset") in sign_in(OLD).text
    settings.EMAIL_BACKEND = "config.mail.UnsentBackend"
    page = sign_in(OLD).text
    assert reverse("reports:password_reset") not in page
    assert "Ask the site's administrator" in page
