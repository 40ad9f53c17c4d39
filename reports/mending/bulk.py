"""Deleting and tagging the reports that are ticked in the list."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from reports import limits
from reports.entry.forms.fields import TagsField
from reports.mending import deleting
from reports.mending.selection import SelectionForm, counted
from reports.models import Report, ReportState, Role, Tag, Team, Via, writing
from reports.teams.access import team_view


class BulkForm(SelectionForm):
    action = forms.ChoiceField(
        choices=[(action, action) for action in ("delete", "tag", "untag")],
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose what to do."),
    )
    tags = TagsField(required=False)

    def clean_tags(self) -> frozenset[str]:
        if not self.cleaned_data["tags"] and self.cleaned_data.get("action") in ("tag", "untag"):
            raise ValidationError("Type the tags to add or remove.")
        return self.cleaned_data["tags"]


@team_view(Role.EDITOR)
@require_POST
def act(request: HttpRequest, team: Team) -> HttpResponse:
    form = BulkForm(request.POST)
    if form.accepted(request):
        pks, action, tags = (form.cleaned_data[name] for name in ("report", "action", "tags"))
        if action == "delete":
            deleting.delete_and_say(request, team, pks)
        else:
            try:
                who = request.user.get_username()
                messages.success(request, _retag(team, pks, tags, action == "tag", who))
            except ValidationError as error:
                messages.error(request, error.message)
    back = request.POST.get("next", "")
    return redirect(
        back if back[:1] == "/" and url_has_allowed_host_and_scheme(back, None) else team
    )


@transaction.atomic
def _retag(team: Team, pks: list[int], typed: frozenset[str], adding: bool, who: str) -> str:
    """Says what it changed."""
    locked = Report.objects.filter(team=team, pk__in=pks).select_for_update(no_key=True)
    states = ReportState.load(list(locked.order_by("pk").values_list("pk", flat=True)))
    if not states:
        raise ValidationError("Those reports have been deleted.")
    labels = Tag.named(team.pk, typed) if adding else Tag.find(team.pk, typed)
    if unknown := typed - labels.keys():
        raise ValidationError(f"This team has no tag “{min(unknown)}”, so nothing was changed.")
    names = {tag.name for tag in labels.values()}
    updates = []
    for pk, state in states.items():
        tags = state.tags | names if adding else state.tags - names
        if len(tags) > limits.MAX_TAGS:
            raise ValidationError(
                f"“{state.title}” would have more than {limits.MAX_TAGS} tags, "
                "so nothing was changed."
            )
        if tags != state.tags:
            updates.append(writing.Update(pk, state, state._replace(tags=tags)))
    writing.write(team.pk, updated=updates, who=who, via=Via.MENDING)
    shown = f"“{min(names)}”" if len(names) == 1 else f"{len(names)} tags"
    if not updates:
        return f"Nothing to change: {'all' if adding else 'none'} of those reports had {shown}."
    reports = counted(len(updates))
    return f"Added {shown} to {reports}." if adding else f"Removed {shown} from {reports}."
