import logging
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from reports import limits
from reports.models.report import Report
from reports.models.team import Membership, Team
from reports.redaction import SECRET_PREFIX

logger = logging.getLogger(__name__)

# A form that is sent again within this time is a double click, and shows the same link.
DOUBLE_CLICK = timedelta(seconds=30)


def secret_for(*form: object) -> str:
    """The same form gives the same secret, so that a double click makes one link."""
    source = repr(list(form))
    return SECRET_PREFIX + salted_hmac(__name__, source, algorithm="sha256").hexdigest()[:40]


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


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

    @classmethod
    def make_once(cls, secret: str, user: Any, team: Team, fields: dict[str, Any]) -> bool:
        """Whether the secret may be shown: not if its form has made the link some time ago."""
        maker = {"made_by": user, "membership": team.memberships.filter(user=user).first()}
        link, made = cls._default_manager.get_or_create(fields | maker, digest=digest_of(secret))
        if made:
            logger.info("created %s key=%s by=%r", cls._meta.label, link.pk, user.get_username())
        return not link.revoked and link.made_at >= timezone.now() - DOUBLE_CLICK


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
