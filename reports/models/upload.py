"""An import, by page or command. All of its state is here, so any worker can carry on with it.

choosing → reading → writing → done → undoing → undone
   ↑__________│      command ↗   (or cancelled, or failed, which can be undone as well)
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from reports.models.team import Team


class Upload(models.Model):
    class State(models.TextChoices):
        CHOOSING = "choosing", "Not started"
        READING = "reading"
        WRITING = "writing", "Importing"
        COMMAND = "command", "Started"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed", "Stopped"
        UNDOING = "undoing"
        UNDONE = "undone"

    # The states in which workers take turns.
    RUNNING = (State.READING, State.WRITING, State.UNDOING)
    UNFINISHED = (State.CHOOSING, *RUNNING)

    team = models.ForeignKey(Team, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    filename = models.CharField(max_length=255)
    size = models.PositiveIntegerField()
    uploaded_at = models.DateTimeField(db_default=Now())
    by_command = models.BooleanField(default=False, db_default=False)
    options = models.JSONField(default=dict)
    # The import whose rejected rows the file holds.
    origin = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # What reading the whole file showed, or else what it left to ask.
    settled = models.JSONField(default=dict, db_default={})
    questions = models.JSONField(default=list, db_default=[])

    state = models.CharField(max_length=10, choices=State, default=State.CHOOSING)
    # Why it stopped, or came back for another choice.
    message = models.TextField(blank=True)
    # A message names the turn that it is for, and a turn is taken once: repeats do nothing.
    turn = models.PositiveIntegerField(default=0)
    # When the sweep next acts: it restarts a running upload, and removes any other.
    due_at = models.DateTimeField(db_index=True)
    readings = models.PositiveSmallIntegerField(default=0)

    remarks = models.JSONField(default=list, db_default=[])
    header = models.JSONField(default=list)
    total = models.PositiveIntegerField(default=0)
    created = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    held = models.PositiveIntegerField(default=0, db_default=0)
    # The first few reasons, as [line, reason]. The rest are in the file of rejected rows.
    faults = models.JSONField(default=list)

    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    removed = models.PositiveIntegerField(default=0, db_default=0)
    restored = models.PositiveIntegerField(default=0, db_default=0)
    left_alone = models.PositiveIntegerField(default=0, db_default=0)
    # The first of those, as text.
    left_names = models.JSONField(default=list, db_default=[])

    # How long a file waits to be started, and how long the outcome, rejects and journal are kept.
    WAITS = timedelta(days=1)
    KEPT = timedelta(days=30)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("reports:import_detail", args=[self.team.slug, self.pk])

    @property
    def running(self) -> bool:
        return self.state in self.RUNNING

    @property
    def handled(self) -> int:
        return self.created + self.updated + self.unchanged + self.left_out

    @property
    def left_out(self) -> int:
        return self.rejected + self.held

    @property
    def undoable(self) -> bool:
        return (
            not self.running
            and bool(self.created or self.updated)
            and self.due_at > timezone.now()
            and self.journal.filter(tried_by=None).exists()
        )

    @property
    def actor(self) -> Any:
        """The person on whose behalf workers take the next turn."""
        return self.undone_by if self.state == self.State.UNDOING else self.user

    @property
    def remaining(self) -> int:
        return self.total - self.handled

    def rejected_rows(self) -> Iterator[str]:
        last = 0
        while part := self.rejects.filter(pk__gt=last).order_by("pk").first():
            last = part.pk
            yield part.csv

    def enter(self, state: str, due_in: timedelta, message: str = "") -> None:
        """Starts the next turn. The caller holds the row's lock."""
        self.state, self.message = state, message
        self.turn += 1
        self.due_at = timezone.now() + due_in
        self.save()

    def finish(self, state: str, message: str = "") -> None:
        self.chunks.all().delete()
        self.batches.all().delete()
        self.enter(state, self.KEPT, message)


class UploadChunk(models.Model):
    """A piece of the file itself. Web and worker processes share no disk."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["upload", "number"], name="reports_chunk_once"),
        )

    def __str__(self) -> str:
        return f"Chunk {self.number} of upload {self.upload_id}"


class UploadBatch(models.Model):
    """Reports that are read but not yet written. The transaction that writes them deletes it."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="batches")
    json = models.TextField()

    def __str__(self) -> str:
        return f"A batch of upload {self.upload_id}"


class UploadRejects(models.Model):
    """One batch's part of the file of rejected rows."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="rejects")
    csv = models.TextField()

    def __str__(self) -> str:
        return f"Rejected rows of upload {self.upload_id}"


class UploadJournal(models.Model):
    """What one batch wrote. Undoing it keeps only the reports that were left alone."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="journal")
    entries = models.TextField()
    made_ids = models.TextField()
    # The number of the import whose undoing last left them alone.
    tried_by = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"Part of the journal of upload {self.upload_id}"


class ImportChoices(models.Model):
    """How a team last imported a file with these headings. It outlasts that import."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="import_choices")
    # Sorted.
    headings = models.JSONField()
    options = models.JSONField()
    max_row_name = models.TextField(blank=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"Choices of team {self.team_id}"
