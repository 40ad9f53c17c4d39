from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models.functions import Now

from flatten.models.engine import EngineModel

if TYPE_CHECKING:
    Field = models.Field[list[str], list[str]]
else:
    Field = models.Field


class KeysField(Field):
    """A text array that does not need `django.contrib.postgres` to be installed."""

    def db_type(self, connection: Any) -> str:
        return "text[]" if connection.vendor == "postgresql" else "text"

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)  # As a list, so that dumpdata can be loaded again.


class TransactionField(models.TextField):
    def db_type(self, connection: Any) -> str:
        return "xid8" if connection.vendor == "postgresql" else "text"


class Outbox(EngineModel):
    """Changes that wait for a worker. Writers only append, so they never wait or conflict."""

    # Not from a sequence, which a reset or a restore can set back so that a write would fail.
    id = models.UUIDField(
        primary_key=True,
        db_default=models.Func(function="gen_random_uuid", output_field=models.UUIDField()),
    )
    table = models.TextField()
    step = models.SmallIntegerField(db_default=0)
    state = models.SmallIntegerField(db_default=0)
    lane = models.SmallIntegerField()
    kind = models.SmallIntegerField(db_default=0)
    route = models.TextField()
    keys = KeysField()
    after = models.TextField(null=True)  # noqa: DJ001 - the empty string is a possible key.
    size = models.BigIntegerField()
    captured = models.BooleanField(db_default=False)  # From a trigger, not from a worker.
    xid = TransactionField(null=True)  # The writer's. Workers' own writes have none.
    strikes = models.SmallIntegerField(db_default=0)  # Lost transactions that held this key alone.
    leased_until = models.DateTimeField(null=True)  # Or until when it backs off.
    holder = models.TextField(db_default="")  # Of its lease.
    outages = models.IntegerField(db_default=0)  # That it has met in a row.
    error = models.TextField(db_default="")  # The outage or the timeout that holds it up.
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["table", "step", "state", "lane", "kind", "created_at"],
                name="flatten_outbox_queues",
            ),
        )

    def __str__(self) -> str:
        return f"{self.size} changes for {self.table}"


class KeyLock(EngineModel):
    """A row exists only inside a batch's transaction, where it locks one flat key."""

    id = models.BigIntegerField(primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)
