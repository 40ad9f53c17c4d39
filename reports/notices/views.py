from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reports.models import Membership
from reports.teams.access import remember_site


class ChoicesForm(forms.ModelForm):
    class Meta:
        model = Membership
        fields = ("mail_follow_ups", "mail_failures", "mail_digest")


@login_required
def choose(request: Any) -> HttpResponse:
    own = Membership.objects.filter(user=request.user)
    each_team = [
        ChoicesForm(request.POST or None, instance=membership, prefix=str(membership.pk))
        for membership in own.select_related("team").order_by("team__name")
    ]
    if request.method != "POST":
        return render(request, "reports/notices/choices.html", {"forms": each_team})
    for form in each_team:
        # A team that was joined after the page was opened has no ticks, which is not a choice.
        if form.prefix in request.POST.getlist("shown") and form.is_valid():
            # Not `save()`, which would write back a role that has changed meanwhile.
            own.filter(pk=form.instance.pk).update(**form.cleaned_data)
            remember_site(request, form.instance.team)
    messages.success(request, "Saved.")
    return redirect("reports:mail")
