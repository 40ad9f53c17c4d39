"""Making, listing and revoking the links. Each is an editor's, and works while they are one."""

import logging
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from reports import limits
from reports.entry.forms.fields import LineField
from reports.models import Report, ReportLink, Role, Team
from reports.models.link import secret_for
from reports.teams.access import has_role, team_view

logger = logging.getLogger(__name__)

PER_PAGE = 50


class LinkForm(forms.Form):
    name = LineField(label="Who is it for?", max_length=limits.NAME_LENGTH)
    stamp = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)


@team_view(Role.EDITOR)
@never_cache
def of_report(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    report = get_object_or_404(team.reports, pk=pk)
    form, address = LinkForm(request.POST or None), ""
    if form.is_valid():
        if secret := _make(request.user, report, form.cleaned_data):
            address = request.build_absolute_uri(f"{reverse('reports:linked_report')}?key={secret}")
        else:
            messages.info(request, "That link is already made, and cannot be shown again.")
        form = LinkForm()
    return _page(request, team, report.links.all(), report=report, form=form, address=address)


@team_view(Role.EDITOR)
def of_team(request: HttpRequest, team: Team) -> HttpResponse:
    return _page(request, team, ReportLink.objects.filter(report__team=team))


@team_view(Role.EDITOR)
@require_POST
def revoke(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    link = get_object_or_404(ReportLink, report__team=team, pk=pk)
    ReportLink.objects.filter(pk=pk).update(revoked=True)
    logger.info("revoked reports.ReportLink key=%s by=%r", pk, request.user.get_username())
    messages.success(request, f"The link for “{link}” no longer works.")
    if "all" in request.POST or link.report.deleted_at:
        return redirect("reports:shared", team.slug)
    return redirect("reports:report_share", team.slug, link.report_id)


def works(link: ReportLink) -> bool:
    report = link.report
    return not report.deleted_at and has_role(link.made_by, report.team, Role.EDITOR)


def _make(user: Any, report: Report, typed: dict[str, Any]) -> str | None:
    secret = secret_for("report", report.pk, user.pk, typed["stamp"].hex, typed["name"])
    fields = {"report": report, "name": typed["name"]}
    return secret if ReportLink.make_once(secret, user, report.team, fields) else None


def _page(
    request: HttpRequest, team: Team, links: QuerySet[ReportLink], **more: Any
) -> HttpResponse:
    links = links.filter(revoked=False).select_related("made_by", "report__team").order_by("-pk")
    page = Paginator(links, PER_PAGE).get_page(request.GET.get("page"))
    context = {"team": team, "page": page, "links": [(link, works(link)) for link in page], **more}
    return render(request, "reports/sharing/links.html", context)
