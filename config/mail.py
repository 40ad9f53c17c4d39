import logging
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends import dummy

logger = logging.getLogger(__name__)


class UnsentBackend(dummy.EmailBackend):
    """Stands in when there is no mail server. Bodies stay out of the log: they hold reset links."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            logger.warning("EMAIL_URL is not set, so this mail was not sent: %r", message.subject)
        return 0
