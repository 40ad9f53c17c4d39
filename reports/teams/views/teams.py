from typing import Any

from django.contrib.auth.decorators import login_required, permission_required
from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reports.models import Membership, Role
from reports.teams.access import teams_of
from reports.teams.forms import TeamForm


@login_required
def home(request: HttpRequest) -> HttpResponse:
    teams = list(teams_of(request.user)[:2])
    return redirect(teams[0] if len(teams) == 1 else "reports:teams")


@login_required
def index(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    role = Membership.objects.filter(team=OuterRef("pk"), user=user).values("role")
    teams = teams_of(user).annotate(role=Subquery(role))
    return render(request, "reports/teams/teams.html", {"teams": teams})


@login_required
@permission_required("reports.add_team", raise_exception=True)
def new(request: HttpRequest) -> HttpResponse:
    form = TeamForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with transaction.atomic():
            team = form.save()
            team.memberships.create(user=request.user, role=Role.OWNER)
        return redirect("reports:members", team.slug)
    if form.has_error("slug", "unique"):  # As after a second press of the button.
        typed = {"team__name": form.cleaned_data.get("name"), "team__slug": form.data["slug"]}
        if Membership.objects.filter(user=request.user.pk, role=Role.OWNER, **typed).exists():
            return redirect("reports:members", form.data["slug"])
    return render(request, "reports/teams/team_form.html", {"form": form})
