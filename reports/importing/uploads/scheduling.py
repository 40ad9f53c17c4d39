"""Asking a worker to take an upload's next turn, and asking again when none did."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from celery import current_app
from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from flatten.tasks import send_soon
from reports.models import Role, Upload
from reports.teams.access import has_role

logger = logging.getLogger(__name__)

TASK = "reports.tasks.advance_upload"
# A turn that nobody has taken after this long is asked for again.
OVERDUE = timedelta(seconds=10)
# So that a frozen worker cannot hold an upload for good.
IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '30s'"
SERVER_ERROR = "An error on the server stopped it, and was logged."
NO_EDITOR = "The person who started it may no longer edit in this team."


def schedule(upload: Upload, state: str, delay: float = 0) -> None:
    upload.enter(state, OVERDUE + timedelta(seconds=delay))
    if not is_eager():
        ask = partial(send_soon, TASK, upload.pk, upload.turn, countdown=delay or None)
        transaction.on_commit(ask)


def is_eager() -> bool:
    """Celery would then run each turn inside the one before, so the request loops over them."""
    return bool(current_app.conf.task_always_eager)


@contextmanager
def taking(upload_id: int, turn: int, *, wait: bool = True) -> Iterator[Upload | None]:
    """Holds the upload in a transaction. None if that turn is over, or is being taken."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(IDLE_LIMIT)
        uploads = Upload.objects.select_for_update(no_key=True, skip_locked=not wait)
        upload = uploads.filter(pk=upload_id, turn=turn, state__in=Upload.RUNNING).first()
        if upload and not (upload.actor and has_role(upload.actor, upload.team, Role.EDITOR)):
            upload.finish(Upload.State.FAILED, NO_EDITOR)
            upload = None
        yield upload


@contextmanager
def failing(upload_id: int, turn: int) -> Iterator[None]:
    """Ends an upload on an error that trying again would only repeat."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # an outage: the sweep asks for this turn again
    except Exception:
        logger.exception("Upload %s failed", upload_id)
        with taking(upload_id, turn) as upload:
            if upload:
                upload.finish(Upload.State.FAILED, SERVER_ERROR)


def sweep() -> None:
    """Restarts uploads whose message or worker was lost, and removes those whose time is up."""
    now = timezone.now()
    due = Upload.objects.filter(due_at__lte=now).select_for_update(skip_locked=True)
    with transaction.atomic():
        stalled = list(due.filter(state__in=Upload.RUNNING).values_list("pk", "turn"))
        if stalled:
            Upload.objects.filter(pk__in=dict(stalled)).update(due_at=now + OVERDUE)
        for upload_id, turn in stalled:
            transaction.on_commit(partial(send_soon, TASK, upload_id, turn))
        for upload in due.exclude(state__in=Upload.RUNNING)[:3]:  # few, as the sweep is waiting
            upload.delete()
