"""Single batches, for tests that look between them."""

from django.db import transaction

from flatten import operations
from flatten.drain.run import Run
from flatten.drain.survey import Job
from flatten.plan.queues import BULK, CURSORS, EDITS, REQUESTS, Lane
from flatten.plan.registry import plan_for
from tests.flatten.tables import queued

UP_TO_THE_FIRST_PAGE = (EDITS, BULK, REQUESTS, CURSORS)


def batch(model, queue=EDITS):
    """Whether it got anywhere."""
    plan = plan_for(model)
    run = Run([plan])
    worked = run.step(Job(plan, queue))
    assert not run.errors
    return worked


def list_rebuild(model):
    """Of a table with more rows than a batch takes."""
    operations.rebuild(plan_for(model), "test")
    for queue in UP_TO_THE_FIRST_PAGE:
        batch(model, queue)


def as_bulk(model):
    """As if the transactions so far had been large."""
    with transaction.atomic():
        edits = queued(model).filter(step=0, lane=Lane.EDIT).select_for_update(skip_locked=True)
        queued(model).filter(pk__in=edits.values("pk")).update(lane=Lane.BULK)
