from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from reports import limits


class Role(models.TextChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = "viewer"
    EDITOR = "editor"
    OWNER = "owner"

    @classmethod
    def at_least(cls, role: str) -> list[str]:
        return cls.values[cls.values.index(role) :]


class Team(models.Model):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    slug = models.SlugField(unique=True, help_text="Names the team in addresses and commands.")
    # Where its members last reached the site. A worker has no request to build a mail's links from.
    site_url = models.TextField(default="", db_default="", editable=False)

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reports:list", args=[self.slug])


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="report_memberships"
    )
    role = models.CharField(max_length=10, choices=Role, default=Role.VIEWER)
    mail_follow_ups = models.BooleanField(
        "A follow-up is given to me", default=True, db_default=True
    )
    mail_failures = models.BooleanField("A report fails", default=False, db_default=False)
    mail_digest = models.BooleanField(
        "Something is overdue, once a day", default=True, db_default=True
    )

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["team", "user"], name="reports_one_role_in_a_team"),
        )

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.team}"

    @property
    def name(self) -> str:
        return self.user.get_username()

    @property
    def can_edit(self) -> bool:
        return self.role in Role.at_least(Role.EDITOR)

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER


class Invitation(models.Model):
    """A link that lets one person join a team. Only a digest of its secret is kept."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    role = models.CharField(max_length=10, choices=Role, default=Role.EDITOR)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    # Kept after use, so that a second press of Join can be told from a stranger with the link.
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", null=True, editable=False
    )
    # The keys of the users who have left the team since the link was made.
    closed_to = ArrayField(models.TextField(), default=list, db_default=[], editable=False)

    def __str__(self) -> str:
        return f"{self.email} to {self.team}"
