"""Keeps the secrets of links out of the logs that print addresses."""

import logging
import re

SECRET_PREFIX = "xl-"
SECRET = re.compile(SECRET_PREFIX + "[0-9a-f]{20,}")
LOGGERS = (
    "gunicorn.access",
    "gunicorn.error",
    "django.server",
    "django.request",
    "django.security.csrf",
)


def redact(record: logging.LogRecord) -> bool:
    message, found = SECRET.subn(SECRET_PREFIX + "hidden", record.getMessage())
    if found:
        record.msg, record.args = message, ()
    return True


def install() -> None:
    for name in LOGGERS:
        logging.getLogger(name).addFilter(redact)
