import logging
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from reports import limits
from reports.accounts.forms import SignUpForm
from reports.models import MailQuota, Role, Team
from reports.teams import members
from reports.teams.access import has_role, team_view
from reports.teams.forms import InvitationForm, RoleForm

logger = logging.getLogger(__name__)


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        _invite(request, team, **form.cleaned_data)
        return redirect("reports:members", team.slug)
    invitations = team.invitations.select_related("invited_by").order_by("email")
    context = {
        "team": team,
        "form": form,
        "roles": Role.choices,
        "memberships": team.memberships.select_related("user").order_by("pk"),
        "invitations": [(invitation, members.is_open(invitation)) for invitation in invitations],
    }
    return render(request, "reports/teams/members.html", context)


def _invite(request: HttpRequest, team: Team, email: str, role: str) -> None:
    secret = members.invite(team, email, role, request.user)
    context = {
        "team": team,
        "email": email,
        "role": role,
        "sender": request.user.get_username(),
        "link": request.build_absolute_uri(reverse("reports:join", args=[secret])),
        "days": members.INVITATION_LIFE.days,
    }
    allowed = MailQuota.take(
        f"invitation {team.pk} {email}", limits.MAILS_TO_AN_ADDRESS
    ) and MailQuota.take(f"invitation {team.pk}", limits.INVITATION_MAILS_OF_A_TEAM)
    outcome = {"allowed": allowed, "mailed": allowed and _mail(team, email, context)}
    messages.success(request, render_to_string("reports/teams/invited.html", context | outcome))


def _mail(team: Team, email: str, context: dict[str, Any]) -> bool:
    subject = " ".join(f"Join {team}".split())
    body = render_to_string("reports/teams/invitation.txt", context)
    try:
        return bool(send_mail(subject, body, None, [email]))
    except (OSError, ValueError) as error:
        logger.warning("could not mail an invitation to team %s: %r", team.slug, error)
        return False


@team_view(Role.OWNER)
@require_POST
def change(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    membership = get_object_or_404(team.memberships, pk=pk)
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
    invitation = get_object_or_404(team.invitations, pk=pk)
    invitation.delete()
    messages.success(request, f"The link for {invitation.email} no longer works.")
    return redirect("reports:members", team.slug)


@never_cache
@sensitive_post_parameters()
@transaction.atomic
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = members.open_invitation(secret)
    if invitation is None:
        return render(request, "reports/teams/join.html", status=404)
    team = invitation.team
    user: Any = request.user
    if user.is_authenticated and team.memberships.filter(user=user).exists():
        messages.info(request, f"You are already in {team}, so the link stays unused.")
        return redirect(team)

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
