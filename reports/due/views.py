from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from reports.due.forms import ScheduleForm
from reports.models import Role, Schedule, Team, Template
from reports.models.schedule import inspections
from reports.teams.access import remember_site, team_view

PER_PAGE = 50


@team_view(Role.VIEWER)
def due(request: HttpRequest, team: Team) -> HttpResponse:
    rows, today = inspections(team.pk), timezone.localdate()
    context = {
        "team": team,
        "page": Paginator(rows, PER_PAGE).get_page(request.GET.get("page")),
        "overdue": sum(row.due_on < today for row in rows),
        "today": sum(row.due_on == today for row in rows),
        "later": sum(row.due_on > today for row in rows),
    }
    return render(request, "reports/due/due.html", context)


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    schedules = _schedules(team).annotate(size=Count("subjects", distinct=True))
    context = {"team": team, "schedules": schedules.order_by("template__name", "days")}
    return render(request, "reports/due/schedules.html", context)


@team_view(Role.OWNER)
def edit(request: HttpRequest, team: Team, pk: int | None = None) -> HttpResponse:
    schedule = None if pk is None else get_object_or_404(_schedules(team), pk=pk)
    form = ScheduleForm(request.POST or None, team=team, schedule=schedule)
    if form.is_valid():
        remember_site(request, team)
        try:
            messages.success(request, f"Saved “{form.save()}”.")
            return redirect("reports:due", team.slug)
        except Template.DoesNotExist:
            form.add_error("template", "That template has been deleted.")
    context = {"team": team, "form": form, "schedule": schedule}
    return render(request, "reports/due/schedule_form.html", context)


@team_view(Role.OWNER)
def delete(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    if request.method == "POST":
        _schedules(team).filter(pk=pk).delete()
        messages.success(request, "The schedule is deleted.")
        return redirect("reports:schedules", team.slug)
    context = {
        "name": get_object_or_404(_schedules(team), pk=pk),
        "consequence": "Its subjects are no longer due by it. Their reports stay.",
        "back": reverse("reports:schedules", args=[team.slug]),
    }
    return render(request, "reports/entry/confirm_delete.html", context)


def _schedules(team: Team) -> QuerySet[Schedule]:
    return Schedule.objects.filter(template__team=team).select_related("template")
