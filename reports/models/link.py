from django.conf import settings
from django.db import models

from reports import limits
from reports.models.report import Report
from reports.models.team import Membership, Team


class ExportLink(models.Model):
    """Lets whoever holds its secret download one export. Only a digest of the secret is kept."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="export_links")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # The export's query string: filters, layout and format.
    query = models.TextField()
    # For each kind of name in the query, the keys of its labels, which outlast a change of name.
    labels = models.JSONField(default=dict, db_default={})
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Takes the link with it, so that rejoining does not revive it. A superuser may have none.
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="+", null=True)
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)
    # The row stays, so that sending its form again cannot make the same link anew.
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class ReportLink(models.Model):
    """Lets whoever holds its secret read one report. It is kept as an `ExportLink` is."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="links")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="+", null=True)
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
