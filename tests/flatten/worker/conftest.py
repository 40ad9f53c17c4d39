from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from devenv.server import HOST, free_port
from tests.faults.database import query
from tests.faults.fixtures import *  # noqa: F403


class MailServer:
    """Keeps what it receives. `env` points a process at it, and makes that print its signals."""

    def __init__(self):
        self.port, self.inbox, self.controller = free_port(), [], None
        self.env = {
            "ADMINS": "on-call@example.com",
            "DJANGO_SETTINGS_MODULE": "tests.flatten.worker.listening",
            "EMAIL_URL": f"smtp+insecure://{HOST}:{self.port}",
        }

    def start(self):
        self.controller = Controller(
            self, HOST, self.port, server_hostname="localhost", ready_timeout=30
        )
        self.controller.start()

    def stop(self):
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_server():
    server = MailServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def bad_titles(transactional_db):
    """The flat table refuses the title "Bad"."""
    query("ALTER TABLE reports_flatreport ADD CONSTRAINT not_bad CHECK (title <> 'Bad')")
    yield
    query("ALTER TABLE reports_flatreport DROP CONSTRAINT not_bad")
