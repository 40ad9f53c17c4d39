"""Who takes an upload's turns: a worker, or the request itself if Celery is eager.

A workbook cannot be put down halfway and picked up by another process, so reading is not cut
into tasks. It runs on a thread beside them, which leaves the worker free to drain and to shut
down. It changes no report, so after a crash it simply starts again.
"""

import logging
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread

from django.db import connection, transaction

from reports.importing.uploads import scheduling
from reports.importing.uploads.slices import write_slice
from reports.importing.uploads.staging import stage
from reports.models import Upload

logger = logging.getLogger(__name__)


def start(upload: Upload, state: str) -> None:
    scheduling.schedule(upload, state)
    if scheduling.is_eager():
        transaction.on_commit(partial(_take_every_turn, upload.pk))


def advance(upload_id: int, turn: int) -> None:
    state = Upload.objects.filter(pk=upload_id, turn=turn).values_list("state", flat=True).first()
    if state == Upload.State.READING:
        _to_read().put((upload_id, turn))
    elif state in Upload.RUNNING:
        write_slice(upload_id, turn)


def _take_every_turn(upload_id: int) -> None:
    running = Upload.objects.filter(pk=upload_id, state__in=Upload.RUNNING)
    taken = None
    while (upload := running.first()) and upload.turn != taken:
        taken = upload.turn
        (stage if upload.state == Upload.State.READING else write_slice)(upload_id, taken)


@cache
def _to_read() -> SimpleQueue[tuple[int, int]]:
    """One file at a time in a process bounds its memory and its connections."""
    turns: SimpleQueue[tuple[int, int]] = SimpleQueue()
    # Unlike an executor's thread, this one does not keep the process from ending.
    Thread(target=_read_each, args=[turns], name="import-reader", daemon=True).start()
    return turns


def _read_each(turns: SimpleQueue[tuple[int, int]]) -> None:
    for upload_id, turn in iter(turns.get, None):
        try:
            stage(upload_id, turn)
        except Exception:  # an outage: the sweep asks for this turn again
            logger.warning("Upload %s will be read again", upload_id, exc_info=True)
        finally:
            connection.close()
