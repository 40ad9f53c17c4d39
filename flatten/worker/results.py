"""Records the runs that met a failure in django-celery-results, where it is installed."""

import json
import logging
import socket
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from typing import Any

from celery import current_app
from django.apps import apps
from django.db import DatabaseError, Error, connections, router
from django.utils import timezone

from flatten.drain.run import Run
from flatten.sql.transactions import bounded

logger = logging.getLogger(__name__)


def task_results() -> Any:
    if apps.is_installed("django_celery_results"):
        return apps.get_model("django_celery_results", "TaskResult").objects
    return None


@contextmanager
def recording(run: Run, task_name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        record(run, task_name, error)
        raise
    failure = next(iter(run.errors.values()), None)
    if run.failed and not failure:
        failure = DatabaseError(f"{run.failed} of its rows failed. See: manage.py flatten status")
    if failure:
        record(run, task_name, failure)


def record(run: Run, task_name: str, error: BaseException) -> None:
    if (results := task_results()) is None:
        return
    outcome = {  # In the form that Celery turns back into an exception.
        **run.summary,
        "exc_type": type(error).__name__,
        "exc_module": type(error).__module__,
        "exc_message": [str(error)],
    }
    result = results.model(
        task_id=run.id,
        task_name=task_name,
        status="FAILURE",
        worker=socket.gethostname(),
        content_type="application/json",
        content_encoding="utf-8",
        result=json.dumps(outcome),
    )
    try:
        with writing(results):
            results.bulk_create([result], ignore_conflicts=True)  # A message may arrive twice.
    except Error as problem:
        logger.info("The result of task=%s was not recorded: %r", run.id, str(problem).strip())


def writing(results: Any) -> AbstractContextManager[None]:
    """No batch should wait long for its result to be kept, whether for a lock or for the disk."""
    connection = connections[router.db_for_write(results.model)]
    if connection.vendor != "postgresql":
        return nullcontext()
    return bounded(connection.alias, synchronous_commit="off")


def expire() -> None:
    """Celery leaves this to beat. Only the engine's own results are touched."""
    lifetime = current_app.conf.result_expires
    if (results := task_results()) is not None and lifetime:
        age = lifetime if isinstance(lifetime, timedelta) else timedelta(seconds=lifetime)
        old = results.filter(task_name__startswith="flatten.", date_done__lt=timezone.now() - age)
        with writing(results):
            results.filter(pk__in=old.values("pk")[:10_000]).delete()
