"""Reads an uploaded file into stored batches.

A workbook cannot be put down halfway and picked up by another process, so reading is not cut
into tasks. It runs on a thread beside them, which leaves the worker free to drain and to shut
down. It changes no report, so after a crash it simply starts again.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import IO

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from reports.importing.background import in_background
from reports.importing.files.cells import Row
from reports.importing.options import Options
from reports.importing.preparing import open_file, origin_of, reading_of
from reports.importing.questions import Unanswered
from reports.importing.refusal import FileRefused
from reports.importing.remembering import remember
from reports.importing.uploads import scheduling
from reports.importing.uploads.chunks import stored_file
from reports.models import Upload

logger = logging.getLogger(__name__)

# A reader that has given no sign of life for this long is taken for dead.
SILENCE = timedelta(seconds=30)
# A file that kills its worker must not do so for ever.
MAX_READINGS = 5

# One file at a time in a process bounds its memory and its connections.
_reading = threading.Lock()
# The sweep asks again and again for an upload that waits. It gets one thread, for its latest turn.
_waiting: dict[int, int] = {}
_waiting_lock = threading.Lock()


class Superseded(FileRefused):
    """The upload was cancelled, or another reader has taken over."""


def stage_in_background(upload_id: int, turn: int) -> None:
    def run() -> None:
        with _reading:
            with _waiting_lock:
                latest = _waiting.pop(upload_id)
            try:
                stage(upload_id, latest)
            except (OperationalError, InterfaceError) as error:
                logger.warning("Upload %s will be read again: %s", upload_id, error)
            except Exception:
                logger.exception("Upload %s could not be read", upload_id)
            finally:
                connection.close()

    with _waiting_lock:
        if upload_id not in _waiting:
            in_background(run)
        _waiting[upload_id] = max(turn, _waiting.get(upload_id, turn))


def stage(upload_id: int, turn: int) -> None:
    with scheduling.taking(upload_id, turn, wait=True) as upload:
        if not upload:
            return
        if upload.readings >= MAX_READINGS:
            upload.finish(
                Upload.State.FAILED,
                f"Reading was interrupted {MAX_READINGS} times. Try smaller files, or CSV.",
            )
            return
        upload.batches.all().delete()
        upload.readings += 1
        upload.enter(Upload.State.READING, SILENCE)
    try:
        with suppress(Superseded), stored_file(upload, partial(_still_here, upload)) as file:
            _read(upload, file)
    except FileRefused as refusal:
        with scheduling.taking(upload.pk, upload.turn, wait=True) as held:
            if held and refusal.option:
                questions = refusal.questions if isinstance(refusal, Unanswered) else []
                held.questions = [asdict(question) for question in questions]
                held.enter(Upload.State.CHOOSING, Upload.WAITS, str(refusal))
            elif held:
                held.finish(Upload.State.FAILED, str(refusal))
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        scheduling.fail(upload.pk, upload.turn)


def _still_here(upload: Upload) -> None:
    mine = Upload.objects.filter(pk=upload.pk, turn=upload.turn)
    if not mine.update(due_at=timezone.now() + SILENCE):
        raise Superseded("")


def _with_signs_of_life(upload: Upload, rows: Iterator[Row]) -> Iterator[Row]:
    for count, row in enumerate(rows):
        if not count % 1_000:
            _still_here(upload)
        yield row


def _read(upload: Upload, file: IO[bytes]) -> None:
    options = Options(**upload.options)
    table = open_file(file, options)
    table.rows = _with_signs_of_life(upload, table.rows)
    origin = origin_of(upload.team_id, table)
    reading = reading_of(upload.team_id, table, options, origin)
    total = 0
    for batch in reading.batches():
        total += batch.report_count
        json = batch.to_json()
        with scheduling.taking(upload.pk, upload.turn, wait=True) as held:
            if not held:
                return
            held.batches.create(json=json)
            _still_here(upload)
    with scheduling.taking(upload.pk, upload.turn, wait=True) as held:
        if held:
            held.chunks.all().delete()
            held.total, held.questions = total, []
            remember(held, reading)
            scheduling.schedule(held, Upload.State.WRITING)
