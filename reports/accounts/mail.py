"""Whether mail can leave this site, so that no page promises it in vain, and its subject line."""

import logging
from email.header import Header
from smtplib import SMTP

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends import console, dummy
from django.core.mail.message import sanitize_address
from django.utils.text import Truncator

logger = logging.getLogger(__name__)

REFUSED = 400  # The lowest of SMTP's codes for a refusal.
SUBJECT_LENGTH = 120


def subject_line(text: str) -> str:
    """Users' text on one line. A mail program would decode what looks like `=?utf-8?q?…?=`."""
    line = Truncator(" ".join(text.split())).chars(SUBJECT_LENGTH)
    encoded = Header(line, "utf-8", header_name="Subject").encode(linesep="")
    return encoded if "=?" in line else line


def has_server() -> bool:
    return not isinstance(get_connection(), console.EmailBackend | dummy.EmailBackend)


def obstacle(address: str) -> str:
    """Why the server would take no mail for this address, as a clause, or nothing. Sends none."""
    try:
        with get_connection() as backend:
            if isinstance(server := getattr(backend, "connection", None), SMTP):
                return _refusal(server, address)
    except (OSError, ValueError) as error:
        logger.warning("could not reach the mail server: %r", error)
        return "the site cannot reach its mail server"
    return ""


def _refusal(server: SMTP, address: str) -> str:
    server.ehlo_or_helo_if_needed()
    for command, party, clause in [
        (server.mail, settings.DEFAULT_FROM_EMAIL, "the mail server refuses this site's mail"),
        (server.rcpt, address, "the mail server refuses mail for that address"),
    ]:
        code, reply = command(sanitize_address(party, settings.DEFAULT_CHARSET))
        if code >= REFUSED:
            logger.warning("%s: %s %r", clause, code, reply)
            return clause
    return ""
