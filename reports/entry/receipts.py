"""Lets a form go on from its last Save, whether or not it heard the answer.

Every open form carries a random *stamp*. A Save leaves a receipt under that stamp, and the form's
next Save is merged as a change of what the receipt holds. A blank form's stamp also stays with
the report or template that it makes, so that its next Save finds that.
"""

from typing import NamedTuple
from uuid import UUID

from django.db import connection

from reports.entry.merging import Edit
from reports.entry.refusals import Overtaken
from reports.entry.versions import Opened
from reports.models import Receipt


class Attempt(NamedTuple):
    """One press of Save. Both methods belong in the transaction that stores it."""

    stamp: UUID
    number: int = 0

    def resume(self, edit: Edit) -> Edit:
        """Waits for the form's other Saves, and refuses one that a later one has overtaken."""
        lock = int.from_bytes(self.stamp.bytes[:8], signed=True)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
        receipt = Receipt.objects.filter(stamp=self.stamp).first()
        if receipt is None:
            return edit
        if self.number < receipt.number:
            raise Overtaken(receipt.number)
        return edit._replace(opened=Opened(*receipt.opened))

    def record(self, opened: Opened) -> None:
        Receipt.objects.bulk_create(
            [Receipt(stamp=self.stamp, number=self.number, opened=opened)],
            update_conflicts=True,
            unique_fields=["stamp"],
            update_fields=["number", "opened", "at"],
        )
