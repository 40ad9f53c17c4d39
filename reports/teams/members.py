"""Joining and leaving a team.

People join by invitation only, so an owner never learns who else has an account.
"""

from base64 import urlsafe_b64encode
from collections.abc import Collection
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Func, Q, QuerySet, Value
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.crypto import salted_hmac

from reports.models import Invitation, Membership, Role, Team
from reports.teams.access import has_role

INVITATION_LIFE = timedelta(days=7)


class LastOwner(Exception):
    def __init__(self, team: Team) -> None:
        super().__init__(f"{team} needs an owner. Make someone else an owner first.")


def lock(team: Team) -> None:
    """Makes changes to a team's members take turns, without holding up its reports."""
    Team.objects.select_for_update(no_key=True).filter(pk=team.pk).first()


def owners(team: Team) -> QuerySet[Membership]:
    return team.memberships.filter(role=Role.OWNER, user__is_active=True)


def keep_an_owner(team: Team, leaving: Collection[int]) -> None:
    """Refuses to let the users with these keys go if they are all the owners that there are.

    Call it in the transaction that removes them: two owners who step down at once would
    otherwise each count on the other.
    """
    lock(team)
    present = set(owners(team).values_list("user_id", flat=True))
    if present and present <= set(leaving):
        raise LastOwner(team)


@transaction.atomic
def change_role(membership: Membership, role: str) -> None:
    if role != Role.OWNER:
        keep_an_owner(membership.team, [membership.user_id])
    Membership.objects.filter(pk=membership.pk).update(role=role)


@transaction.atomic
def remove(membership: Membership) -> None:
    keep_an_owner(membership.team, [membership.user_id])
    membership.delete()


@receiver(pre_delete, sender=Membership)
def close_the_way_back(instance: Membership, **kwargs: Any) -> None:
    """However a member goes, no link made before then lets them in again.

    The links that they sent or were sent are deleted, since those would also admit a new account.
    """
    user = instance.user
    invitations = Invitation.objects.filter(team_id=instance.team_id)
    invitations.filter(Q(invited_by=user) | Q(used_by=user) | Q(email__iexact=user.email)).delete()
    invitations.update(closed_to=Func(F("closed_to"), Value(str(user.pk)), function="array_append"))


@transaction.atomic
def invite(team: Team, email: str, role: str, invited_by: Any, stamp: UUID) -> tuple[str, bool]:
    """Returns the link's secret, and whether the link is new: one form makes one link.

    A new link ends any earlier one for the same address.
    """
    lock(team)
    earlier = team.invitations.filter(email__iexact=email)
    for invitation in earlier.filter(role=role, invited_by=invited_by):
        secret = _secret(stamp, email, invitation.expires_at)
        if _digest(secret) == invitation.digest and is_open(invitation):
            return secret, False
    earlier.delete()
    expires_at = timezone.now() + INVITATION_LIFE
    secret = _secret(stamp, email, expires_at)
    team.invitations.create(
        email=email, role=role, digest=_digest(secret), invited_by=invited_by, expires_at=expires_at
    )
    return secret, True


def is_open(invitation: Invitation) -> bool:
    """A link dies with its sender's role, or a removed owner could use one to come back."""
    return invitation.expires_at > timezone.now() and has_role(
        invitation.invited_by, invitation.team, Role.OWNER
    )


def admits(invitation: Invitation, user: Any) -> bool:
    return is_open(invitation) and str(user.pk) not in invitation.closed_to


def find_invitation(secret: str) -> Invitation | None:
    """Locks the invitation until the transaction ends, so that one link admits one person."""
    return Invitation.objects.select_for_update().filter(digest=_digest(secret)).first()


def accept(invitation: Invitation, user: Any) -> None:
    invitation.team.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    invitation.used_by, invitation.expires_at = user, timezone.now()
    invitation.save()


def _secret(stamp: UUID, email: str, expires_at: datetime) -> str:
    """Only the form that made a link can make it again: its random stamp is stored nowhere."""
    parts = f"{stamp} {email} {expires_at.timestamp()}"
    digest = salted_hmac("reports.invitation", parts, algorithm="sha256").digest()
    return urlsafe_b64encode(digest[:24]).decode()


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
