from django.contrib import messages
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reports.entry.forms.template import TemplateForm
from reports.entry.merging import MERGED
from reports.entry.posting import long_form
from reports.entry.refusals import Gone, NotSaved
from reports.entry.template_saving import save, version_of
from reports.models import Role, Team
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
    status = 200
    try:
        if form.is_valid():
            who = request.user.get_username()
            name, merged = save(team, pk, form.edit(form.typed()), form.attempt(), who)
            if merged:
                messages.info(request, MERGED.format("template"))
            messages.success(request, f"Saved the template “{name}”.")
            return redirect("reports:templates", team.slug)
        if pk is not None and not team.templates.filter(pk=pk).exists():
            raise Gone("template")
    except NotSaved as refusal:
        form.refuse(refusal)
        status = refusal.status
    context = {"team": team, "form": form, "pk": None if status == Gone.status else pk}
    return render(request, "reports/entry/template_form.html", context, status=status)


@team_view(Role.OWNER)
def delete(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    back = reverse("reports:templates", args=[team.slug])
    if request.method == "POST":
        team.templates.filter(pk=pk).delete()
        messages.success(request, "The template is deleted.")
        return redirect(back)
    template = get_object_or_404(team.templates, pk=pk)
    consequence = "Reports that started from this template stay as they are."
    if template.schedules.exists():
        consequence += " Its schedules are deleted with it, so it is no longer due anywhere."
    context = {"name": template.name, "consequence": consequence, "back": back}
    return render(request, "reports/entry/confirm_delete.html", context)
