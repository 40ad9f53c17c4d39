"""Writes an upload's stored batches, or undoes them, one to a task."""

from reports.importing.applying import Busy, apply
from reports.importing.batch import DraftBatch
from reports.importing.undoing import remaining, undo_batch
from reports.importing.uploads.scheduling import failing, schedule, taking
from reports.models import Upload


def write_slice(upload_id: int, turn: int) -> None:
    """Reports, counts and the batch's removal commit together, so each batch lands once."""
    with failing(upload_id, turn), taking(upload_id, turn, wait=False) as upload:
        if upload:
            _write_next(upload)


def _write_next(upload: Upload) -> None:
    try:
        if upload.state == Upload.State.UNDOING:
            undo_batch(upload, upload.actor.get_username())
            more, end = remaining(upload).exists(), Upload.State.UNDONE
        else:
            stored = upload.batches.earliest("pk")
            apply(upload, DraftBatch.from_json(stored.json))
            stored.delete()
            more, end = upload.batches.exists(), Upload.State.DONE
    except Busy:
        schedule(upload, upload.state, delay=0.5)
        return
    if more:
        schedule(upload, upload.state)
    else:
        upload.finish(end)
