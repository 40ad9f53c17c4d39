from django.db import models
from django.db.models.functions import Now

from flatten.models.engine import EngineModel
from flatten.plan.compiled import Plan


class Table(EngineModel):
    """What is installed for one flat table, and how it is doing."""

    label = models.TextField(primary_key=True)
    definition = models.TextField(default="")  # Empty while no triggers are installed.
    digest = models.TextField(db_default="")  # Of the plan alone, which is all that readers know.
    shape = models.TextField(default="")
    stamps = models.JSONField(default=dict)
    key_type = models.TextField(default="")
    swapped = models.JSONField(default=dict)  # Whose triggers each source has, during a swap.
    swapping_until = models.DateTimeField(null=True)
    repairs = models.IntegerField(db_default=0)  # Tries by workers since the triggers were ok.
    repair_at = models.DateTimeField(null=True)  # The next try.
    upstream = models.JSONField(db_default=[])  # The flat tables that it reads, however indirectly.
    signalled = models.BooleanField(db_default=False)  # Whether migrate found a receiver.
    day = models.DateField(null=True)  # What `Today()` is in its definition, if it uses that.
    paused = models.BooleanField(default=False)
    lagging = models.BooleanField(default=False)  # The admins know, until it has caught up.
    rebuild_size = models.BigIntegerField(default=0)
    worker_seen_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "flat table"
        default_permissions = ("view",)
        permissions = (("operate_table", "Can retry, rebuild, pause and resume flat tables"),)

    def __str__(self) -> str:
        return self.label


def state_of(plan: Plan) -> models.QuerySet[Table]:
    return Table.objects.using(plan.alias).filter(label=plan.label)


class Verification(EngineModel):
    """The scheduled verify of one table. Workers advance it a chunk at a time."""

    table = models.TextField(primary_key=True)
    started_at = models.DateTimeField(db_default=Now())  # The next one counts from here.
    running = models.BooleanField(default=False)
    step = models.SmallIntegerField(db_default=0)
    after = models.TextField(null=True)  # noqa: DJ001 - the empty string is a possible key.
    drift = models.BigIntegerField(default=0)
    examples = models.JSONField(default=list)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table


class Tally(EngineModel):
    """What batches did. Each appends a row, so none waits for another; the sweep merges them."""

    class Span(models.IntegerChoices):
        BATCH = 0
        MINUTE = 1
        HOUR = 2  # After a day.
        MONTH = 3

    BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

    table = models.TextField()
    at = models.DateTimeField()
    span = models.SmallIntegerField(choices=Span)
    bucket = models.SmallIntegerField()  # The first of BUCKETS that the batch time fits in.
    batches = models.BigIntegerField()
    changes = models.BigIntegerField()  # Captured changes taken from the outbox.
    successes = models.BigIntegerField()
    written = models.BigIntegerField()
    failures = models.BigIntegerField()
    retries = models.BigIntegerField()
    dead_letters = models.BigIntegerField()
    seconds = models.FloatField()
    lag = models.FloatField()  # The longest that a change had waited.

    class Meta:
        indexes = (models.Index(fields=["span", "at"], name="flatten_tally_age"),)
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table} at {self.at}"


class Action(EngineModel):
    """Something that a person did to a flat table, in the admin or by command."""

    table = models.TextField()
    what = models.TextField()
    who = models.TextField()
    at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.who}: {self.what} {self.table}"
