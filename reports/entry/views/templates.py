from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reports.entry.forms.fields import check_section_count
from reports.entry.forms.template import TemplateForm, version_of
from reports.entry.merging import Merge
from reports.entry.posting import long_form
from reports.models import Role, Team, Template
from reports.models.template import TemplateState
from reports.teams.access import team_view


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    templates = team.templates.annotate(
        section_count=Count("sections"), max_total=Sum("sections__max_score")
    ).order_by("name")
    return render(request, "reports/entry/templates.html", {"team": team, "templates": templates})


@team_view(Role.OWNER)
@long_form
def edit(request: HttpRequest, team: Team, pk: int | None = None) -> HttpResponse:
    if request.method == "POST":
        form = TemplateForm.posted(request.POST)
    elif pk is None:
        form = TemplateForm()
    else:
        form = TemplateForm.showing(version_of(get_object_or_404(team.templates, pk=pk)))
    try:
        if form.is_valid():
            who = request.user.get_username()
            name = _create(team, form.typed().state) if pk is None else _update(team, pk, form, who)
            messages.success(request, f"Saved the template “{name}”.")
            return redirect("reports:templates", team.slug)
    except Template.DoesNotExist:
        pass  # The page below says so.
    except IntegrityError:
        form.add_error("name", "Another template of this team already has this name.")
    except ValidationError as error:
        form.add_error(None, error)
    deleted = pk is not None and not team.templates.filter(pk=pk).exists()
    context = {"team": team, "form": form, "pk": None if deleted else pk, "deleted": deleted}
    return render(
        request, "reports/entry/template_form.html", context, status=404 if deleted else 200
    )


def _create(team: Team, state: TemplateState) -> str:
    try:
        Template(team=team).store(state, who="")
    except IntegrityError:
        # The second of two presses finds what the first has made.
        if [version_of(t).state for t in team.templates.filter(name=state.name)] != [state]:
            raise
    return state.name


@transaction.atomic
def _update(team: Team, pk: int, form: TemplateForm, who: str) -> str:
    template = team.templates.select_for_update().get(pk=pk)
    saved = version_of(template)
    merge = Merge(form.edit(form.typed()), saved)
    if not merge.settled:
        form.show_clashes(merge.clashes)
        raise ValidationError("Not saved yet: this template changed after you opened it.")
    check_section_count(len(merge.state.sections))
    template.store(merge.state, who=who, origins=merge.origins)
    return template.name


@team_view(Role.OWNER)
def delete(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    back = reverse("reports:templates", args=[team.slug])
    if request.method == "POST":
        team.templates.filter(pk=pk).delete()
        messages.success(request, "The template is deleted.")
        return redirect(back)
    template = get_object_or_404(team.templates, pk=pk)
    context = {
        "name": template.name,
        "consequence": "Reports that started from this template stay as they are.",
        "back": back,
    }
    return render(request, "reports/entry/confirm_delete.html", context)
