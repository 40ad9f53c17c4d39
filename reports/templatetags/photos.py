"""The places where other pages show photos, or take them."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import template
from django.urls import reverse

from reports import limits
from reports.models import Photo
from reports.photos.images import SIZES, TOO_MANY_BYTES
from reports.photos.picking import Picked

register = template.Library()


@register.filter
def under(photos: dict[int | None, list[Photo]], section: int) -> list[Photo]:
    return photos.get(section, [])


@register.inclusion_tag("reports/photos/list.html", takes_context=True)
def photo_list(context: Any, photos: Iterable[Photo], about: str) -> dict[str, Any]:
    return {"photos": [_urls(context, photo.pk) for photo in photos or ()], "about": about}


@register.inclusion_tag("reports/photos/picker.html", takes_context=True)
def photo_picker(context: Any, name: str, text: str | None) -> dict[str, Any]:
    """Posts its photos as `name`. Its form needs one `photo_uploads`."""
    shown = Picked.of(text or "").shown
    return {"name": name, "text": text or "", "photos": [_urls(context, key) for key in shown]}


@register.inclusion_tag("reports/photos/uploads.html", takes_context=True)
def photo_uploads(context: Any) -> dict[str, Any]:
    return {"team": context["team"], "limits": limits, "too_large": TOO_MANY_BYTES}


def _urls(context: Any, key: UUID) -> dict[str, Any]:
    """On the page of a link to one report, `secret` is what gives the right to see them."""
    if secret := context.get("secret"):
        urls = {s: f"{reverse('reports:linked_photo', args=[key, s])}?key={secret}" for s in SIZES}
    else:
        slug = context.request.membership.team.slug
        urls = {size: reverse("reports:photo", args=[slug, key, size]) for size in SIZES}
    return {"key": key, **urls}
