import logging
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth import authenticate, login
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from reports import limits
from reports.accounts import addresses, mail
from reports.accounts.forms import SignUpForm
from reports.models import Invitation, MailQuota, Role, Team
from reports.teams import members
from reports.teams.access import has_role, team_view
from reports.teams.forms import InvitationForm, RoleForm

logger = logging.getLogger(__name__)


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None, team=team)
    if form.is_valid():
        _invite(request, team, **form.cleaned_data)
        return redirect("reports:members", team.slug)
    unused = team.invitations.filter(used_by=None).select_related("invited_by").order_by("email")
    invitations = [(invitation, members.is_open(invitation)) for invitation in unused]
    context = {
        "team": team,
        "form": form,
        "roles": Role.choices,
        "memberships": team.memberships.select_related("user").order_by("pk"),
        "invitations": invitations,
        "ways_back": [each for each, is_open in invitations if is_open and each.closed_to],
    }
    return render(request, "reports/teams/members.html", context)


def _invite(request: HttpRequest, team: Team, email: str, role: str, stamp: UUID) -> None:
    secret, is_new = members.invite(team, email, role, request.user, stamp)
    context = {
        "team": team,
        "email": email,
        "role": role,
        "sender": request.user.get_username(),
        "link": request.build_absolute_uri(reverse("reports:join", args=[secret])),
        "days": members.INVITATION_LIFE.days,
    }
    if is_new:
        context["outcome"] = _mail(team, email, context)
    messages.success(request, render_to_string("reports/teams/invited.html", context))


def _mail(team: Team, email: str, context: dict[str, Any]) -> str:
    """Returns `mailed`, `unsent` or `limited`."""
    if not mail.has_server():
        return "unsent"
    if not (
        MailQuota.take(f"invitation {team.pk} {email}", limits.MAILS_TO_AN_ADDRESS)
        and MailQuota.take(f"invitation {team.pk}", limits.INVITATION_MAILS_OF_A_TEAM)
    ):
        return "limited"
    subject = mail.subject_line(f"Join {team}")
    body = render_to_string("reports/teams/invitation.txt", context)
    try:
        send_mail(subject, body, None, [email])
    except (OSError, ValueError) as error:
        logger.warning("could not mail an invitation to team %s: %r", team.slug, error)
        return "unsent"
    return "mailed"


@team_view(Role.OWNER)
@require_POST
def change(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    membership = team.memberships.filter(pk=pk).first()
    if membership is None:
        messages.info(request, f"That person is not in {team} any more.")
        return redirect("reports:members", team.slug)
    name = membership.user.get_username()
    form = RoleForm(request.POST)
    try:
        if "remove" in request.POST:
            members.remove(membership)
            messages.success(request, f"Removed {name} from {team}.")
        elif form.is_valid():
            members.change_role(membership, form.cleaned_data["role"])
            messages.success(request, f"The role of {name} is now {form.cleaned_data['role']}.")
        else:
            messages.error(request, "Choose viewer, editor or owner.")
    except members.LastOwner as refusal:
        messages.error(request, str(refusal))
    if has_role(request.user, team, Role.OWNER):
        return redirect("reports:members", team.slug)
    return redirect("reports:teams")


@team_view(Role.OWNER)
@require_POST
def withdraw(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    invitation = team.invitations.filter(pk=pk).first()
    if invitation is None:
        messages.info(request, "That link no longer works.")
    elif invitation.used_by:
        name = invitation.used_by.get_username()
        messages.warning(request, f"{name} has already joined by that link.")
    else:
        invitation.delete()
        messages.success(request, f"The link for {invitation.email} no longer works.")
    return redirect("reports:members", team.slug)


@team_view(Role.OWNER)
@require_POST
def withdraw_older(request: HttpRequest, team: Team) -> HttpResponse:
    """Withdraws the links that were made before a member left."""
    team.invitations.filter(used_by=None).exclude(closed_to=[]).delete()
    messages.success(request, "No link that was made before a member left works any more.")
    return redirect("reports:members", team.slug)


@never_cache
@sensitive_post_parameters()
@transaction.atomic
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = members.find_invitation(secret)
    if invitation and _has_joined_by(request, invitation):
        messages.success(request, f"Welcome to {invitation.team}.")
        return redirect(invitation.team)
    if invitation is None or not members.admits(invitation, request.user):
        return render(request, "reports/teams/join.html", status=404)
    team = invitation.team
    user: Any = request.user
    if user.is_authenticated and team.memberships.filter(user=user).exists():
        messages.info(request, f"You are already in {team}, so the link stays unused.")
        return redirect(team)

    if user.is_anonymous and (holder := addresses.holder(invitation.email)):
        context = {"invitation": invitation, "holder": holder}
        return render(request, "reports/teams/join.html", context)

    posted = request.method == "POST"
    form = None if user.is_authenticated else SignUpForm(request.POST if posted else None)
    if not posted or (form and not form.is_valid()):
        return render(request, "reports/teams/join.html", {"invitation": invitation, "form": form})
    if form:
        setattr(form.instance, form.instance.get_email_field_name(), invitation.email)
        user = form.save()
        login(request, user, "django.contrib.auth.backends.ModelBackend")
    members.accept(invitation, user)
    messages.success(request, f"Welcome to {team}.")
    return redirect(team)


def _has_joined_by(request: HttpRequest, invitation: Invitation) -> bool:
    """A browser drops the answer to the first of two presses, and with it the new sign-in."""
    user, posted = invitation.used_by, request.POST
    if user is None:
        return False
    if request.user.is_anonymous and posted.get("username") == user.get_username():
        password = posted.get("password1", "")
        if known := authenticate(request, username=user.get_username(), password=password):
            login(request, known)
    return request.user == user
