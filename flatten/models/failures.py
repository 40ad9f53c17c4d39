from django.db import models

from flatten.models.engine import EngineModel


class Failure(EngineModel):
    """A flat row that could not be computed: retrying, or a dead letter once `dead_at` is set."""

    table = models.TextField()
    step = models.SmallIntegerField(db_default=0)
    key = models.TextField()
    name = models.TextField(db_default="")  # A group's values, which say more than its key.
    attempts = models.PositiveIntegerField(default=0)
    history = models.JSONField(default=list)  # [{"at": ISO 8601 time, "error": text}, …]
    error = models.TextField()
    traceback = models.TextField(db_default="")  # Of the last attempt, if it ran Python.
    disruptive = models.BooleanField(db_default=False)  # It times out, or ends its worker.
    first_failed_at = models.DateTimeField()
    failed_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)  # None while it is in the outbox, or dead.
    dead_at = models.DateTimeField(null=True)
    alerted = models.BooleanField(default=False)

    class Meta:
        verbose_name = "dead letter or retrying row"
        verbose_name_plural = "dead letters and retrying rows"
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["table", "key", "step"], name="flatten_failure_of_key"),
        )
        indexes = (
            models.Index(fields=["table", "due_at"], name="flatten_failure_due"),
            models.Index(
                fields=["table", "first_failed_at"],
                condition=models.Q(dead_at=None),
                name="flatten_failure_retrying",
            ),
            models.Index(
                fields=["table"],
                condition=models.Q(dead_at__isnull=False, alerted=False),
                name="flatten_failure_unalerted",
            ),
        )

    def __str__(self) -> str:
        return f"{self.table} {self.name or self.key}"
