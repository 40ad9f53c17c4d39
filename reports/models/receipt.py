from datetime import timedelta

from django.db import models
from django.utils import timezone

from reports import limits

KEPT = timedelta(days=limits.RECEIPT_DAYS)


class Receipt(models.Model):
    """What one open form last saved. The form cannot know that if the answer was lost."""

    stamp = models.UUIDField(primary_key=True)
    # Which of the form's Saves that was. Without JavaScript they are not counted.
    number = models.PositiveIntegerField()
    opened = models.JSONField()
    at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"Save {self.number} of {self.stamp}"

    @classmethod
    def purge(cls) -> None:
        cls.objects.filter(at__lt=timezone.now() - KEPT).delete()
