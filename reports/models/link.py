from django.conf import settings
from django.db import models

from reports import limits
from reports.models.report import Report
from reports.models.team import Membership, Team


class SecretLink(models.Model):
    """Opens something to whoever holds its secret. Only a digest of the secret is kept."""

    name = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Takes the link with it, so that rejoining does not revive it. A superuser may have none.
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="+", null=True)
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)
    # The row stays, so that sending its form again cannot make the same link anew.
    revoked = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class ExportLink(SecretLink):
    """Lets its holder download one export."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="export_links")
    # The export's query string: filters, layout and format.
    query = models.TextField()
    # For each kind of name in the query, the keys of its labels, which outlast a change of name.
    labels = models.JSONField(default=dict, db_default={})


class ReportLink(SecretLink):
    """Lets its holder read one report."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="links")
