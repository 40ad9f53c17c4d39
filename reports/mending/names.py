"""The page on which owners rename, merge and delete names."""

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
from reports.models import Role, Team, Via
from reports.models.flat import alphabetical
from reports.models.labels import KINDS, Label
from reports.teams.access import team_view

TABS = {f"{kind}s": model for kind, model in KINDS.items()}
NAMES_PER_PAGE = 50


class NameForm(forms.Form):
    """Deletes the label, frees one of its former names, or else renames it."""

    label = forms.IntegerField()
    delete = forms.BooleanField(required=False)
    free = forms.CharField(required=False, strip=False)
    name = LineField(max_length=limits.NAME_LENGTH, required=False)
    # The label that the person has agreed to merge with.
    into = forms.IntegerField(required=False)

    def __init__(self, data: Any, model: type[Label]) -> None:
        super().__init__(data)
        self.model = model

    def clean_name(self) -> str:
        if not any(map(self.cleaned_data.get, ("name", "delete", "free"))):
            raise forms.ValidationError("Type a name.")
        self.model._meta.get_field("name").run_validators(self.cleaned_data["name"])
        return self.cleaned_data["name"]


@team_view(Role.OWNER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    kind = next((kind for kind in TABS if kind == request.GET.get("kind")), "subjects")
    model = TABS[kind]
    labels = model._default_manager.filter(team=team)
    if request.method == "POST":
        return _change(request, team, NameForm(request.POST, model))
    sought = request.GET.get("q", "").replace("\0", "").strip()
    found = labels.filter(name__icontains=sought).order_by(alphabetical("name"), "pk")
    page = Paginator(found, NAMES_PER_PAGE).get_page(request.GET.get("page"))
    field = renaming.field_of(model)
    used = team.reports.filter(**{f"{field}__in": list(map(renaming.value_of, page))})
    counts = dict(used.values_list(field).annotate(Count("pk", distinct=True)))
    context = {
        "team": team,
        "kinds": TABS,
        "kind": kind,
        "suggestions": f"reports:suggest_{kind}",
        "sought": sought,
        "page": page,
        "rows": [(label, counts.get(renaming.value_of(label), 0)) for label in page],
    }
    return render(request, "reports/mending/names.html", context)


def _change(request: HttpRequest, team: Team, form: NameForm) -> HttpResponse:
    back = redirect(request.get_full_path())
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return back
    pk, name, agreed = (form.cleaned_data[field] for field in ("label", "name", "into"))
    credit = {"who": request.user.get_username(), "via": Via.MENDING}
    try:
        label = form.model._default_manager.get(team=team, pk=pk)
        if form.cleaned_data["delete"]:
            renaming.remove(label)
            messages.success(request, f"Deleted “{label}”.")
        elif former := form.cleaned_data["free"]:
            renaming.free(label, former)
            messages.success(request, f"“{former}” no longer means “{label}”.")
        elif (other := renaming.namesake(form.model, team, name, pk)) is None:
            renaming.rename(label, name, **credit)
            messages.success(request, f"The name is now “{name}”.")
        elif other.pk == agreed:
            renaming.merge(label, other, **credit)
            messages.success(request, f"Merged “{label}” into “{other}”.")
        else:
            count = renaming.reports_of(label).filter(deleted_at=None).count()
            context = {"label": label, "other": other, "count": count}
            return render(request, "reports/mending/merge.html", context)
    except renaming.InUse as error:
        messages.error(request, str(error))
    except ObjectDoesNotExist:
        messages.info(request, "That name has already been merged or removed.")
    except IntegrityError:
        messages.error(request, f"Someone has just used “{name}”. Try again to merge the two.")
    return back
