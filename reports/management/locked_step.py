"""A command's work on an import, one short transaction at a time."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.management.base import CommandError
from django.db import reset_queries, transaction

from reports.importing.applying import Busy
from reports.models import Upload

T = TypeVar("T")

# How long a batch keeps trying while another transaction holds one of its reports.
LOCK_WAIT = 120


def locked_step(
    upload: Upload, step: Callable[[], T], before_commit: Callable[[], object] = lambda: None
) -> T:
    """Runs `step` with the upload locked and up to date, and saves the upload with its work."""
    deadline = time.monotonic() + LOCK_WAIT
    if settings.DEBUG:
        reset_queries()  # or else Django keeps every statement in memory
    while time.monotonic() < deadline:
        try:
            with transaction.atomic():
                upload.refresh_from_db(from_queryset=Upload.objects.select_for_update(no_key=True))
                result = step()
                upload.save()
                before_commit()
                return result
        except Busy:
            time.sleep(0.05)
    raise CommandError(
        f"Another transaction has held these reports for {LOCK_WAIT} s. "
        "Run the command again to do the rest."
    )
