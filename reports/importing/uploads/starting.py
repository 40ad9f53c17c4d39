"""Sets an upload going, from a request."""

from functools import partial

from django.db import transaction

from reports.importing.uploads import scheduling
from reports.importing.uploads.slices import write_slice
from reports.importing.uploads.staging import stage
from reports.models import Upload


def start(upload: Upload, state: str) -> None:
    scheduling.schedule(upload, state)
    if scheduling.is_eager():
        transaction.on_commit(partial(_take_every_turn, upload.pk))


def _take_every_turn(upload_id: int) -> None:
    running = Upload.objects.filter(pk=upload_id, state__in=Upload.RUNNING)
    taken = None
    while (upload := running.first()) and upload.turn != taken:
        taken = upload.turn
        (stage if upload.state == Upload.State.READING else write_slice)(upload_id, taken)
