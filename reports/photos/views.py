import logging
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST

from reports import limits
from reports.models import Photo, Role, Team, Via, trash
from reports.models.follow_up import OPEN
from reports.photos import images, keeping, picking, storage
from reports.teams.access import team_view

logger = logging.getLogger(__name__)


@team_view(Role.VIEWER)
def upload(request: Any, team: Team) -> HttpResponse:
    """The body is the file itself, so one that is too large is refused without being read."""
    member, who = request.membership, request.user.get_username()
    if not member.can_edit and not team.follow_ups.filter(OPEN, assignee=member).exists():
        raise PermissionDenied("Photos are added by editors, and by whoever has a follow-up.")
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > limits.PHOTO_BYTES:
        return _refusal(images.TOO_MANY_BYTES, 413)
    lately = Photo.objects.filter(team=team, added_at__gt=timezone.now() - timedelta(hours=1))
    if lately.filter(added_by=who).count() >= limits.PHOTOS_OF_A_PERSON:
        return _refusal(f"You have added {limits.PHOTOS_OF_A_PERSON:,} photos in an hour.", 429)
    content = request.read(limits.PHOTO_BYTES + 1)
    if length.isdecimal() and len(content) < int(length):
        return _refusal("Only a part of it arrived.", 408)
    try:
        photo = keeping.upload(team, content, who=who)
    except ValidationError as error:
        return _refusal(error.messages[0], 400)
    except Exception:  # each storage has errors of its own
        logger.exception("A photo could not be stored")
        return _refusal("It could not be stored just now.", 503)
    urls = {
        size: reverse("reports:photo", args=[team.slug, photo.pk, size]) for size in images.SIZES
    }
    return JsonResponse({"key": photo.pk, **urls}, status=201)


@team_view(Role.VIEWER)
def fetch(request: Any, team: Team, pk: UUID, size: str) -> HttpResponse:
    """Those who see its report see it. Until it has one, only its form knows its address."""
    photo = get_object_or_404(Photo, team=team, pk=pk)
    reports = team.reports.all()
    if request.membership.can_edit:
        reports |= trash.restorable(team.pk)
    if not photo.waits_until and not reports.filter(pk=photo.report_id or 0).exists():
        raise Http404
    return image_response(request, photo, size)


@team_view(Role.EDITOR)
@require_POST
def remove(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    """For a photo whose section is gone, and which the report's form therefore does not show."""
    picked = picking.Picked.of(request.POST.get("photo", ""))
    with transaction.atomic():
        report = get_object_or_404(team.reports.select_for_update(no_key=True), pk=pk)
        photos = report.photos.filter(pk__in=picked.shown[:1], follow_up=None)
        if photo := photos.first():
            differences = [picking.difference(photo.section_name, 0, keeping.remove(photos))]
            who = request.user.get_username()
            report.revisions.create(who=who, via=Via.FORM, differences=differences)
    messages.success(request, "The photo is removed.")
    return redirect(report)


def image_response(request: HttpRequest, photo: Photo, size: str) -> HttpResponse:
    """A browser may keep the file, but must ask each time whether it may still show it."""
    if size not in images.SIZES:
        raise Http404
    headers = {"ETag": f'"{photo.pk}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(content_type="image/jpeg", headers=headers)
    answer = get_conditional_response(request, headers["ETag"], response=response)
    if answer is response:
        try:
            response.content = storage.read(photo, size)
        except FileNotFoundError:
            logger.error("The storage has no %s file of reports.Photo key=%s", size, photo.pk)
            raise Http404 from None
    return answer or response


def _refusal(reason: str, status: int) -> HttpResponse:
    return JsonResponse({"reason": reason}, status=status)
