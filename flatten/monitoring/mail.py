"""Mail to the admins, with an answer to whether it reached anyone."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import dummy
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)


def obstacle() -> str:
    """Why no mail can be delivered, if the settings show it."""
    if not settings.ADMINS:
        return "the setting ADMINS is empty"
    mailers = getattr(settings, "MAILERS", None)  # Django 6.1's successor to EMAIL_BACKEND.
    backend = mailers.get("default", {}).get("BACKEND") if mailers else settings.EMAIL_BACKEND
    if backend and issubclass(import_string(backend), dummy.EmailBackend):
        return "no mail server is set"
    return ""


def send(subject: str, body: str) -> str:
    """Returns why the mail reached nobody, or "". mail_admins() would not say."""
    if reason := obstacle():
        return reason
    admins = [each if isinstance(each, str) else each[1] for each in settings.ADMINS]
    subject = f"{settings.EMAIL_SUBJECT_PREFIX}{subject}"
    try:
        sent = EmailMessage(subject, body, settings.SERVER_EMAIL, admins).send()
    except Exception as error:
        logger.exception("The admins could not be mailed; trying again")
        return f"{type(error).__name__}: {error}"
    return "" if sent else "the mail backend sent nothing"
