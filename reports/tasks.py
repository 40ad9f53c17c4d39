from celery import shared_task
from django.dispatch import receiver

from flatten.signals import swept
from reports.importing.uploads import scheduling, turns
from reports.models import Receipt, notice, trash
from reports.notices import sending
from reports.photos import keeping


@shared_task(name=scheduling.TASK, ignore_result=True)
def advance_upload(upload_id: int, turn: int) -> None:
    """Takes one turn of an upload. Losing or repeating the message does no harm."""
    turns.advance(upload_id, turn)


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
