"""What the holder of a link can fetch. The secret alone says which report that is."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from reports.entry.views.report import contents
from reports.models import ReportLink
from reports.models.link import digest_of
from reports.photos.views import image_response
from reports.sharing.links import works

HEADERS = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow"}


@never_cache
@require_safe
def report(request: HttpRequest) -> HttpResponse:
    if not (link := _link(request)):
        return _private(render(request, "reports/sharing/gone.html", status=404))
    ReportLink.objects.filter(pk=link.pk).update(used_at=timezone.now())
    shown = link.report
    sections = list(shown.sections.all())
    scored = [section for section in sections if section.score is not None]
    context = {
        "secret": request.GET["key"],
        **contents(shown, sections),
        "total": sum(section.score or 0 for section in scored) if scored else None,
        "out_of": sum(section.max_score or 0 for section in scored),
        "follow_ups": shown.follow_ups.listed().prefetch_related("photos"),
    }
    return _private(render(request, "reports/sharing/report.html", context))


@require_safe
def photo(request: HttpRequest, pk: UUID, size: str) -> HttpResponse:
    if not (link := _link(request)):
        raise Http404
    return _private(image_response(request, get_object_or_404(link.report.photos, pk=pk), size))


def _link(request: HttpRequest) -> ReportLink | None:
    links = ReportLink.objects.filter(digest=digest_of(request.GET.get("key", "")), revoked=False)
    link = links.select_related("made_by", "report__team").first()
    return link if link and works(link) else None


def _private(response: HttpResponse) -> HttpResponse:
    for name, value in HEADERS.items():
        response[name] = value
    return response
