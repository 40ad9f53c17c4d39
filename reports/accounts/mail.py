"""Whether mail can leave this site, so that no page promises a mail that cannot come."""

import logging

from django.core.mail import get_connection
from django.core.mail.backends import console, dummy

logger = logging.getLogger(__name__)


def has_server() -> bool:
    return not isinstance(get_connection(), console.EmailBackend | dummy.EmailBackend)


def server_answers() -> bool:
    """Connects and signs in, without sending. The answer is the same for every recipient."""
    try:
        with get_connection():
            return True
    except OSError as error:
        logger.warning("could not reach the mail server: %r", error)
        return False
