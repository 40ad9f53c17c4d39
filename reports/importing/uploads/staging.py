"""Reads an uploaded file into stored batches."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.utils import timezone

from reports.importing.files.cells import Row
from reports.importing.files.formats import open_table
from reports.importing.options import Options
from reports.importing.reading import Reading
from reports.importing.refusal import FileRefused
from reports.importing.remembering import remember
from reports.importing.uploads import scheduling
from reports.importing.uploads.chunks import stored_file
from reports.models import Upload

# A reader that has given no sign of life for this long is taken for dead.
SILENCE = timedelta(seconds=30)
# A file that kills its worker must not do so for ever.
MAX_READINGS = 5
INTERRUPTED = f"Reading was interrupted {MAX_READINGS} times. Try smaller files, or CSV."


def stage(upload_id: int, turn: int) -> None:
    with scheduling.taking(upload_id, turn) as upload:
        if not upload:
            return
        if upload.readings >= MAX_READINGS:
            upload.finish(Upload.State.FAILED, INTERRUPTED)
            return
        upload.batches.all().delete()
        upload.readings += 1
        upload.enter(Upload.State.READING, SILENCE)
    with scheduling.failing(upload.pk, upload.turn):
        try:
            _read(upload)
        except FileRefused as refusal:
            with scheduling.taking(upload.pk, upload.turn) as held:
                if held and refusal.option:
                    held.questions = list(map(asdict, refusal.questions))
                    held.enter(Upload.State.CHOOSING, Upload.WAITS, str(refusal))
                elif held:
                    held.finish(Upload.State.FAILED, str(refusal))


def _read(upload: Upload) -> None:
    options, total = Options(**upload.options), 0
    with stored_file(upload, partial(_still_here, upload)) as file:
        table = open_table(file, options)
        table.rows = _with_signs_of_life(upload, table.rows)
        reading = Reading(table, options, upload.team_id)
        for batch in reading.batches():
            total, json = total + batch.report_count, batch.to_json()
            with scheduling.taking(upload.pk, upload.turn) as held:
                if not held:
                    return
                held.batches.create(json=json)
                _still_here(upload)
    with scheduling.taking(upload.pk, upload.turn) as held:
        if held:
            held.chunks.all().delete()
            held.total, held.questions = total, []
            remember(held, reading)
            scheduling.schedule(held, Upload.State.WRITING)


def _still_here(upload: Upload) -> None:
    mine = Upload.objects.filter(pk=upload.pk, turn=upload.turn)
    if not mine.update(due_at=timezone.now() + SILENCE):
        raise FileRefused("The upload was cancelled, or another reader has taken over.")


def _with_signs_of_life(upload: Upload, rows: Iterator[Row]) -> Iterator[Row]:
    for count, row in enumerate(rows):
        if not count % 1_000:
            _still_here(upload)
        yield row
