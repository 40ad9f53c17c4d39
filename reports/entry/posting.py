"""What every view with a long form does to its request and its answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase

from reports import limits

View = Callable[..., HttpResponseBase]

# Of the hidden fields of a `MergingForm`, which grow with the number of sections.
SEALED_LENGTH = 1_000_000


def long_form(view: View) -> View:
    """Cuts values that are far too long, and answers `keep.js` in the way that it expects.

    The script posts the form itself, so that a failure leaves the page standing. It cannot see a
    redirect without following it, which would use up the next page's message.
    """

    @wraps(view)
    def wrapped(request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # In place. The fields refuse a value of this length, and the page repeats no more of it.
        for name, values in request.POST.lists():
            longest = SEALED_LENGTH if name in ("opened", "clashes") else limits.TYPED_LENGTH
            values[:] = [value[:longest] for value in values]
        response = view(request, *args, **kwargs)
        if response.status_code == 302 and "X-Keep" in request.headers:
            return HttpResponse(status=204, headers={"Location": response["Location"]})
        return response

    return wrapped
