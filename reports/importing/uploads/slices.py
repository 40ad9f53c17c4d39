"""Writes an upload's stored batches, one to a task."""

from django.db import InterfaceError, OperationalError

from flatten.status import lag_seconds
from reports.importing.applying import Busy, apply
from reports.importing.batch import DraftBatch
from reports.importing.rejects import RejectsFile
from reports.importing.uploads import scheduling
from reports.models import FlatReport, Upload

# While the flat table's lag is above this many seconds, slices leave pauses for draining.
TOLERATED_LAG = 5
PAUSE_PER_SECOND_OF_LAG = 0.5
LONGEST_PAUSE = 5
FAULTS_SHOWN = 10


def write_slice(upload_id: int, turn: int) -> None:
    """Reports, counts and the batch's removal commit together, so each batch lands once."""
    try:
        with scheduling.taking(upload_id, turn) as upload:
            if upload:
                _write_next(upload)
    except (OperationalError, InterfaceError):
        raise  # an outage: the sweep asks for this turn again
    except Exception:
        scheduling.fail(upload_id, turn)


def _write_next(upload: Upload) -> None:
    assert upload.user
    behind = max(lag_seconds(FlatReport) - TOLERATED_LAG, 0)
    pause = min(behind * PAUSE_PER_SECOND_OF_LAG, LONGEST_PAUSE)
    stored = upload.batches.earliest("pk")
    try:
        changes = apply(
            upload.team_id, DraftBatch.from_json(stored.json), upload.user.get_username()
        )
    except Busy:
        scheduling.schedule(upload, Upload.State.WRITING, delay=0.5)
        return
    stored.delete()
    for outcome, count in changes.counts.items():
        setattr(upload, outcome, getattr(upload, outcome) + count)
    if changes.rejects:
        upload.faults = (upload.faults + changes.faults)[:FAULTS_SHOWN]
        upload.rejects.create(csv=RejectsFile(upload.header).rows(changes.rejects))
    if upload.batches.exists():
        scheduling.schedule(upload, Upload.State.WRITING, delay=pause)
    else:
        upload.finish(Upload.State.DONE)
