"""Invitations and reset links, through a real server that demands STARTTLS and a login."""

import re
import ssl
import subprocess
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client
from django.urls import reverse

from config import environment
from devenv.server import HOST, free_port


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == (b"me@example.com", b"p/w"), handled=False)


@pytest.fixture
def mail_server(settings, monkeypatch, tmp_path):
    """`mail_server()` points the site at the server, by an EMAIL_URL, and returns its inbox."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), f"subjectAltName=IP:{HOST}", *files], check=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    inbox, port = Inbox(), free_port()
    demands = {"require_starttls": True, "auth_required": True, "authenticator": check_login}
    server = Controller(inbox, HOST, port, tls_context=tls, **demands)

    def use(password="p%2Fw", trusted=True):
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setenv("EMAIL_URL", f"smtp://me%40example.com:{password}@{HOST}:{port}")
        smtp = environment.mail_server()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = smtp["host"], smtp["port"]
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = smtp["username"], smtp["password"]
        settings.EMAIL_USE_TLS = smtp["use_tls"]
        return inbox

    server.start()
    yield use
    server.stop()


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
    assert "on its way" in reset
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
