"""What outside monitors ask for: the health check and the metrics."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.log import log_response
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry
from prometheus_client.exposition import choose_encoder

from flatten.conf import setting
from flatten.monitoring.metrics import FlattenCollector
from flatten.monitoring.probes import Unreadable, read_tables
from flatten.status import staleness

logger = logging.getLogger(__name__)

HEALTH_TIMEOUT = 2

View = Callable[[HttpRequest], HttpResponse]


def for_monitors(view: View) -> View:
    """No sign-in, and no request transaction, which would raise while a database is down."""
    view = never_cache(require_safe(view))
    for alias in settings.DATABASES:
        view = transaction.non_atomic_requests(alias)(view)
    return login_not_required(view)


@for_monitors
def health(request: HttpRequest) -> HttpResponse:
    found = read_tables(lambda plan: staleness(plan.model).problems, HEALTH_TIMEOUT)
    problems = [
        f"{plan.label}: {problem}"
        for plan, read in found.items()
        for problem in ([read] if isinstance(read, Unreadable) else read)
    ]
    response = JsonResponse({"ok": not problems, "problems": problems})
    if problems:
        response.status_code = 503
        # Django would log it as an error, which by default mails the admins at every poll.
        summary = "; ".join(problems)
        log_response("Unhealthy: %s", summary, response=response, logger=logger, level="warning")
    return response


@for_monitors
def metrics(request: HttpRequest) -> HttpResponse:
    if not (has_token(request) or has_permission(request)):
        return HttpResponse(
            "Send FLATTEN['METRICS_TOKEN'] as a bearer token, or sign in as a user who has the "
            "permission flatten.view_table.\n",
            content_type="text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    registry = CollectorRegistry()
    registry.register(FlattenCollector())
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(registry), content_type=content_type)


def has_token(request: HttpRequest) -> bool:
    token = setting("METRICS_TOKEN")
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return bool(token) and scheme.lower() == "bearer" and constant_time_compare(given, token)


def has_permission(request: HttpRequest) -> bool:
    """A site without `django.contrib.auth` has no `request.user`."""
    return hasattr(request, "user") and request.user.has_perm("flatten.view_table")
