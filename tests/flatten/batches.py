"""Single batches, for tests that look between them."""

from flatten import operations
from flatten.drain.run import Run
from flatten.drain.survey import Job
from flatten.plan.queues import CURSORS, EDITS, REQUESTS
from flatten.plan.registry import plan_for
from tests.flatten.tables import execute

UP_TO_THE_FIRST_PAGE = (EDITS, REQUESTS, CURSORS)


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
    """As if the transactions so far had been large. Those in a running batch are left."""
    execute(
        'UPDATE flatten_outbox SET lane = 1 WHERE ("table", step, lane) = (%s, 0, 0) AND xmax = 0',
        [model._meta.label],
    )
