from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reports.entry.forms.sections import Row
from reports.entry.forms.template import TemplateForm, TemplateState
from reports.models import Role, Team, Template, TemplateSection
from reports.teams.access import team_view


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    templates = team.templates.annotate(
        section_count=Count("sections"), max_total=Sum("sections__max_score")
    ).order_by("name")
    return render(request, "reports/entry/templates.html", {"team": team, "templates": templates})


@team_view(Role.OWNER)
def edit(request: HttpRequest, team: Team, pk: int | None = None) -> HttpResponse:
    template = Template(team=team) if pk is None else get_object_or_404(team.templates, pk=pk)
    if request.method == "POST":
        form = TemplateForm.posted(request.POST)
    else:
        saved = TemplateState.of(template)
        initial = {"name": saved.name, "stamp": saved.stamp}
        form = TemplateForm(initial=initial, rows=map(Row.showing, saved.sections))
    try:
        if form.is_valid() and _save(template, form):
            messages.success(request, f"Saved the template “{template}”.")
            return redirect("reports:templates", team.slug)
    except IntegrityError:
        form.add_error("name", "Another template of this team already has this name.")
    return render(
        request, "reports/entry/template_form.html", {"team": team, "form": form, "pk": pk}
    )


@transaction.atomic
def _save(template: Template, form: TemplateForm) -> bool:
    if template.pk:
        locked = get_object_or_404(Template.objects.select_for_update(), pk=template.pk)
        if not form.may_overwrite(TemplateState.of(locked)):
            return False
    template.name = form.cleaned_data["name"]
    template.save()
    template.sections.all().delete()
    TemplateSection.objects.bulk_create(
        TemplateSection(template=template, name=s.name, max_score=s.max_score, position=position)
        for position, s in enumerate(form.cleaned_data["sections"])
    )
    return True


@team_view(Role.OWNER)
def delete(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    template = get_object_or_404(team.templates, pk=pk)
    back = reverse("reports:templates", args=[team.slug])
    if request.method == "POST":
        template.delete()
        messages.success(request, f"Deleted the template “{template}”.")
        return redirect(back)
    context = {
        "name": template.name,
        "consequence": "Reports that started from this template stay as they are.",
        "back": back,
    }
    return render(request, "reports/entry/confirm_delete.html", context)
