"""The page on which owners rename and merge authors, subjects and tags."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reports import limits
from reports.entry.forms.fields import LineField
from reports.mending import renaming
from reports.models import Author, Role, Subject, Tag, Team, Via
from reports.models.flat import alphabetical
from reports.models.labels import Label
from reports.teams.access import team_view

KINDS: dict[str, type[Label]] = {"subjects": Subject, "authors": Author, "tags": Tag}
NAMES_PER_PAGE = 50


class RenameForm(forms.Form):
    label = forms.IntegerField()
    name = LineField(max_length=limits.NAME_LENGTH, error_messages={"required": "Type a name."})
    # The label that the person has agreed to merge with.
    into = forms.IntegerField(required=False)

    def __init__(self, data: Any, model: type[Label]) -> None:
        super().__init__(data)
        self.model = model

    def clean_name(self) -> str:
        self.model._meta.get_field("name").run_validators(self.cleaned_data["name"])
        return self.cleaned_data["name"]


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    kind = next((kind for kind in KINDS if kind == request.GET.get("kind")), "subjects")
    model = KINDS[kind]
    labels = model._default_manager.filter(team=team)
    if request.method == "POST":
        return _change(request, team, RenameForm(request.POST, model))
    sought = request.GET.get("q", "").replace("\0", "").strip()
    found = labels.filter(name__icontains=sought).order_by(alphabetical("name"), "pk")
    page = Paginator(found, NAMES_PER_PAGE).get_page(request.GET.get("page"))
    field = renaming.field_of(model)
    used = team.reports.filter(**{f"{field}__in": [label.pk for label in page]})
    counts = dict(used.values_list(field).annotate(Count("pk")))
    context = {
        "team": team,
        "kinds": KINDS,
        "kind": kind,
        "suggestions": f"reports:suggest_{kind}",
        "sought": sought,
        "page": page,
        "rows": [(label, counts.get(label.pk, 0)) for label in page],
    }
    return render(request, "reports/mending/names.html", context)


def _change(request: HttpRequest, team: Team, form: RenameForm) -> HttpResponse:
    back = redirect(request.get_full_path())
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return back
    pk, name, agreed = (form.cleaned_data[field] for field in ("label", "name", "into"))
    credit = {"who": request.user.get_username(), "via": Via.MENDING}
    try:
        label = form.model._default_manager.get(team=team, pk=pk)
        other = renaming.namesake(form.model, team, name, pk)
        if other is None:
            renaming.rename(label, name, **credit)
            messages.success(request, f"The name is now “{name}”.")
        elif other.pk == agreed:
            renaming.merge(label, other, **credit)
            messages.success(request, f"Merged “{label}” into “{other}”.")
        else:
            context = {"label": label, "other": other, "count": label.reports.count()}  # type: ignore[attr-defined]
            return render(request, "reports/mending/merge.html", context)
    except ObjectDoesNotExist:
        messages.info(request, "That name has already been merged or removed.")
    except IntegrityError:
        messages.error(request, f"Someone has just used “{name}”. Try again to merge the two.")
    return back
