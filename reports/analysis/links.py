"""Links that download an export with no sign-in."""

import logging
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from reports import limits
from reports.analysis import names
from reports.analysis.batches import NotCurrent
from reports.analysis.download import ExportForm, describe, download, try_later
from reports.analysis.export import TooLarge
from reports.analysis.filters import ALL_NEEDED
from reports.analysis.scope import Scope
from reports.analysis.views import errors_in
from reports.models import ExportLink, Role, Team
from reports.models.link import digest_of, secret_for
from reports.teams.access import has_role, team_view

logger = logging.getLogger(__name__)


class LinkForm(ExportForm):
    name = forms.CharField(max_length=limits.NAME_LENGTH, help_text="Say who or what will use it.")
    stamp = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)


@team_view(Role.OWNER)
@never_cache
def manage(request: HttpRequest, team: Team) -> HttpResponse:
    scope = Scope(team, request.GET)
    form, errors = LinkForm(request.POST or None), errors_in(scope.form)
    address = ""
    if request.method == "POST" and not errors:
        errors = list(_unclear_names(scope))
    if not errors and form.is_valid():
        if secret := _make(request.user, scope, form.cleaned_data):
            address = request.build_absolute_uri(f"{reverse('reports:linked_export')}?key={secret}")
        else:
            messages.info(request, "That link is already made, and cannot be shown again.")
        form = LinkForm()
    links = team.export_links.filter(revoked=False).select_related("made_by", "team")
    context = {
        "team": team,
        "form": form,
        "errors": errors,
        "address": address,
        "filter_query": scope.query(),
        "chips": list(scope.chips(request.path)),
        "hints": list(scope.hints(request.path)),
        "links": [_described(link) for link in links.order_by("-pk")],
    }
    return render(request, "reports/analysis/links.html", context, status=400 if errors else 200)


@team_view(Role.OWNER)
@require_POST
def revoke(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    link = get_object_or_404(team.export_links, pk=pk)
    team.export_links.filter(pk=pk).update(revoked=True)
    logger.info("revoked reports.ExportLink key=%s by=%r", pk, request.user.get_username())
    messages.success(request, f"The link “{link}” no longer works.")
    # Its replacement must not give more than it did, unasked.
    scope = _export_of(link)[0]
    return redirect((scope if scope.is_filtered else Scope(team, request.GET)).url("export_links"))


@never_cache
@require_safe
def fetch(request: HttpRequest) -> HttpResponseBase:
    """The address gives only the secret, so nothing in it can widen what the link was made for."""
    links = ExportLink.objects.filter(digest=digest_of(request.GET.get("key", "")), revoked=False)
    link = links.select_related("made_by", "team").first()
    if link is None or not _works(link):
        return _refusal("This link does not work. Ask an owner of the team for a new one.", 404)
    links.update(used_at=timezone.now())
    scope, options, is_whole = _export_of(link)
    if not is_whole:
        return _refusal("A name that this link was made for has been deleted.", 410)
    if errors := errors_in(scope.form, options):
        return _refusal(" ".join(errors), 400)
    try:
        return download(scope, options.cleaned_data["rows"], options.cleaned_data["format"])
    except TooLarge as error:
        return _refusal(str(error), 400)
    except NotCurrent as error:
        return try_later(_refusal(str(error), 503))


def _unclear_names(scope: Scope) -> Iterator[str]:
    """A link stays with the labels that it was made for, so each name must say which."""
    for kind, meanings in scope.form.meanings.items():
        for typed, meant, _ in meanings:
            if not meant:
                yield f"No link was made: the team has no {kind} named “{typed}”."
            elif len(meant) > 1 and kind in ALL_NEEDED:
                either = "” or “".join(meant.values())
                yield f"No link was made: “{typed}” could mean “{either}”. Filter by one of them."


def _make(user: Any, scope: Scope, typed: dict[str, Any]) -> str | None:
    team = scope.team
    query = scope.query(rows=typed["rows"], format=typed["format"]).removeprefix("?")
    labels = {kind: list(labels) for kind, labels in scope.form.labels.items()}
    secret = secret_for(team.pk, user.pk, typed["stamp"].hex, typed["name"], query)
    fields = {"team": team, "name": typed["name"], "query": query, "labels": labels}
    return secret if ExportLink.make_once(secret, user, team, fields) else None


def _works(link: ExportLink) -> bool:
    return has_role(link.made_by, link.team, Role.OWNER)


def _export_of(link: ExportLink) -> tuple[Scope, ExportForm, bool]:
    """With the names that its labels have now, and whether they all still exist."""
    query, is_whole = QueryDict(link.query, mutable=True), True
    for kind, keys in link.labels.items():
        found = names.current(link.team, kind, keys)
        if found.keys() == set(keys):
            query.setlist(kind, list(found.values()))
        else:
            is_whole = False
    return Scope(link.team, query), ExportForm(query), is_whole


def _described(link: ExportLink) -> dict[str, Any]:
    scope, options, is_whole = _export_of(link)
    return {
        "link": link,
        "works": _works(link),
        "is_whole": is_whole,
        "export": describe(options.data["rows"], options.data["format"]),
        "filters": list(scope.chips("")),
    }


def _refusal(text: str, status: int) -> HttpResponse:
    return HttpResponse(text + "\n", "text/plain; charset=utf-8", status)
