"""Joining and leaving a team.

People join by invitation only, so an owner never learns who else has an account.
"""

import secrets
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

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


@transaction.atomic
def invite(team: Team, email: str, role: str, invited_by: Any) -> str:
    """Returns the link's secret. An earlier link for the same address stops working."""
    secret = secrets.token_urlsafe(24)
    team.invitations.filter(email__iexact=email).delete()
    team.invitations.create(
        email=email,
        role=role,
        digest=_digest(secret),
        invited_by=invited_by,
        expires_at=timezone.now() + INVITATION_LIFE,
    )
    return secret


def is_open(invitation: Invitation) -> bool:
    """A link dies with its sender's role, or a removed owner could use one to come back."""
    return invitation.expires_at > timezone.now() and has_role(
        invitation.invited_by, invitation.team, Role.OWNER
    )


def open_invitation(secret: str) -> Invitation | None:
    """Locks the invitation until the transaction ends, so that one link admits one person."""
    invitation = Invitation.objects.select_for_update().filter(digest=_digest(secret)).first()
    return invitation if invitation and is_open(invitation) else None


def accept(invitation: Invitation, user: Any) -> None:
    invitation.team.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    invitation.delete()


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
