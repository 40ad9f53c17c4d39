"""Who may do what in a team. A superuser counts as an owner of every team."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from reports.models import Membership, Role, Team

View = Callable[..., HttpResponseBase]


def teams_of(user: Any, role: str = Role.VIEWER) -> QuerySet[Team]:
    """The teams in which `user` has at least `role`."""
    if not user.is_active:
        return Team.objects.none()
    if user.is_superuser:
        return Team.objects.all()
    return Team.objects.filter(memberships__user=user, memberships__role__in=Role.at_least(role))


def has_role(user: Any, team: Team, role: str) -> bool:
    return teams_of(user, role).filter(pk=team.pk).exists()


def team_view(role: str) -> Callable[[View], View]:
    """Calls a view `(request, team, ...)` with the team that the URL's `slug` names.

    Outsiders get the same 404 as for a team that does not exist. Templates find the team and
    the role in `request.membership`.
    """
    allowed = Role.at_least(role)

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            membership = _membership(request.user, slug)
            if membership is None:
                return render(request, "reports/teams/outside.html", status=404)
            request.membership = membership  # type: ignore[attr-defined]
            if membership.role not in allowed:
                raise PermissionDenied(
                    f"This is for {' and '.join(f'{name}s' for name in allowed)}, "
                    f"and your role in {membership.team} is {membership.role}."
                )
            if role != Role.VIEWER:
                # Renews the session once a day, so that it cannot run out under an open form.
                today = str(timezone.localdate())
                if request.session.get("renewed") != today:
                    request.session["renewed"] = today
            return view(request, membership.team, **kwargs)

        return guarded

    return decorate


def remember_site(request: HttpRequest, team: Team) -> None:
    """For a view that can lead to mail, whose links need the site's address."""
    if team.site_url != (url := f"{request.scheme}://{request.get_host()}"):
        Team.objects.filter(pk=team.pk).update(site_url=url)


def _membership(user: Any, slug: str) -> Membership | None:
    if user.is_superuser:
        team = Team.objects.filter(slug=slug).first()
        return Membership(team=team, user=user, role=Role.OWNER) if team else None
    return Membership.objects.select_related("team").filter(user=user, team__slug=slug).first()
