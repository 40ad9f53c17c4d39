from django.db import models
from django.db.models.functions import Now

from flatten.models.engine import EngineModel


class Alert(EngineModel):
    """A message for the admins. It waits here until it has been sent, whatever Redis does."""

    class Kind(models.TextChoices):
        DEAD_LETTERS = "dead letters"
        LAG = "lag"
        DRIFT = "drift"

    table = models.TextField()
    kind = models.TextField(choices=Kind)
    subject = models.TextField()
    body = models.TextField()
    keys = models.JSONField(default=list)
    created_at = models.DateTimeField(db_default=Now())
    due_at = models.DateTimeField(null=True, db_default=Now())  # None once it has been sent.
    error = models.TextField(db_default="")  # Why the last try reached nobody.
    signalled = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.subject
