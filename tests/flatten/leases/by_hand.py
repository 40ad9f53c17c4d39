"""Leases, one step at a time."""

from django.db.models.functions import Now

from flatten.drain.run import Run
from flatten.leases import functions, lease
from flatten.leases.lease import Holder
from flatten.leases.run import LeaseRun
from flatten.plan.queues import State
from flatten.plan.registry import plan_for
from tests.flatten.tables import queued

HOLDER = Holder("a worker", "a task", slots=10)


def take(flat, step):
    Run([plan_for(flat)]).drain()
    return lease.take(plan_for(flat).targets[step], HOLDER)


def fulfil(taken, meanwhile=lambda: None):
    """`meanwhile` runs after the function has returned, and before its result is stored."""

    def runner(*arguments):
        result = functions.untimed(*arguments)
        meanwhile()
        return result

    return LeaseRun(Run([taken.target.plan]), runner).fulfil(taken)


def expire(flat):
    queued(flat).filter(state=State.LEASED).update(leased_until=Now())
