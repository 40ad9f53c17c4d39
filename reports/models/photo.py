"""A photo of a section, or of what was done about a follow-up."""

from uuid import uuid4

from django.db import models
from django.db.models import Q

from reports import limits
from reports.models.follow_up import FollowUp
from reports.models.report import Report, Section
from reports.models.team import Team


class Photo(models.Model):
    """It is uploaded while its form is being filled in, and joins its report when that is saved.

    The row outlives its report and its team, because only it knows the files that must go next.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    team = models.ForeignKey(Team, models.SET_NULL, related_name="+", null=True, db_index=False)
    report = models.ForeignKey(Report, models.SET_NULL, related_name="photos", null=True)
    # No constraint: the photo stays with the report if its section is removed, under that name.
    section = models.ForeignKey(
        Section, models.DO_NOTHING, related_name="+", null=True, db_constraint=False, db_index=False
    )
    section_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    follow_up = models.ForeignKey(FollowUp, models.SET_NULL, related_name="photos", null=True)
    added_by = models.TextField()
    added_at = models.DateTimeField(auto_now_add=True)
    # Until when its form may still be saved. Empty once it has joined a report.
    waits_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ("added_at", "id")
        indexes = (
            models.Index(fields=["team", "added_at"], name="reports_photos_added"),
            models.Index(
                fields=["waits_until"], condition=Q(report=None), name="reports_photos_loose"
            ),
        )

    def __str__(self) -> str:
        return f"Photo of {self.section_name or 'a follow-up'}"


class StoredFile(models.Model):
    """A file of the storage that needs no service but the database."""

    name = models.CharField(primary_key=True, max_length=200)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
