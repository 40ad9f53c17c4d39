"""A real mail server on the loopback address, which demands STARTTLS and a login."""

import ssl
import subprocess
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from config import environment
from devenv.server import HOST, free_port


class Inbox(list):
    """`inbox.refusals["RCPT"] = "550 No"` makes the server answer that command so."""

    def __init__(self):
        self.refusals = {}

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address) or self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.refusals:
            self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refusals.get("DATA", "250 OK")


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == (b"me@example.com", b"p/w"), handled=False)


@pytest.fixture
def mail_server(settings, monkeypatch, tmp_path):
    """`mail_server()` points the site at the server, by an EMAIL_URL, and returns its inbox."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext"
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
