"""What happens to a posted form before its view sees it, and to the view's answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from reports import limits

View = Callable[..., HttpResponseBase]

# The hidden fields of a `MergingForm` grow with the number of sections.
LONGER = dict.fromkeys(["opened", "clashes"], 1_000_000)


class CutLongValues(MiddlewareMixin):
    """No field accepts a value of the length that is left, and no page repeats more of it."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        for name, values in request.POST.lists():
            values[:] = [value[: LONGER.get(name, limits.TYPED_LENGTH)] for value in values]


def long_form(view: View) -> View:
    """Tells `keep.js` where to go next, in place of a redirect.

    The script posts the form itself, so that a failure leaves the page standing. It cannot see a
    redirect without following it, which would use up the next page's message.
    """

    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        if response.status_code == 302 and "X-Keep" in request.headers:
            return HttpResponse(status=204, headers={"Location": response["Location"]})
        # Or Back would show a form that was saved, and take the next report for a change of it.
        add_never_cache_headers(response)
        return response

    return wrapped
