from celery import shared_task
from django.dispatch import receiver

from flatten.signals import swept
from reports.importing.uploads import scheduling
from reports.importing.uploads.slices import write_slice
from reports.importing.uploads.staging import stage_in_background
from reports.models import Receipt, Upload, notice, trash
from reports.notices import sending
from reports.photos import keeping


@shared_task(name=scheduling.TASK, ignore_result=True)
def advance_upload(upload_id: int, turn: int) -> None:
    """Takes one turn of an upload. Losing or repeating the message does no harm."""
    state = Upload.objects.filter(pk=upload_id, turn=turn).values_list("state", flat=True).first()
    if state == Upload.State.READING:
        stage_in_background(upload_id, turn)
    elif state in (Upload.State.WRITING, Upload.State.UNDOING):
        write_slice(upload_id, turn)


@shared_task(name=notice.TASK, ignore_result=True)
def send_notice() -> None:
    """Sends one mail that is owed. Losing or repeating the message does no harm."""
    sending.send_next()


@shared_task(name="reports.purge_photos", ignore_result=True)
def purge_photos() -> None:
    """A task, since the storage may be slow. Losing or repeating the message does no harm."""
    keeping.purge()


@receiver(swept)
def sweep_photos(**kwargs: object) -> None:
    if keeping.unwanted().exists():
        purge_photos.apply_async(expires=10)


@receiver(swept)
def sweep_notices(**kwargs: object) -> None:
    sending.sweep()


@receiver(swept)
def sweep_uploads(**kwargs: object) -> None:
    scheduling.sweep()


@receiver(swept)
def empty_trash(**kwargs: object) -> None:
    trash.purge()


@receiver(swept)
def purge_receipts(**kwargs: object) -> None:
    Receipt.purge()
