"""Which lanes hold work that may be done now."""

import logging
import math
import time
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from flatten.capture import installed
from flatten.conf import setting
from flatten.plan import day
from flatten.plan.compiled import Plan
from flatten.plan.lanes import FAN_LANES, REBUILD_LANES, Lane
from flatten.plan.registry import flat_sources, with_upstream
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded, clock

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

RETRY = -1  # What the survey calls the lane of due retries.
NEW_DAY = -2
GATHER = 1.0  # Seconds between two passes over the groups that a backlog keeps changing.
# So many changes a second, for so long, are a burst. Other work waits for so many seconds at most.
BURST_RATE, BURST_SECONDS, LONGEST_WAY_GIVEN = 60, 1.5, 30
CAN_WAIT = (Lane.EDIT, Lane.BULK, *FAN_LANES)
ONE_DEPLOY = timedelta(minutes=5)


class Job(NamedTuple):
    plan: Plan
    lane: int
    step: Step = Step.ROWS


done_at: dict[Job, float] = {}


def note_done(job: Job) -> None:
    done_at[job] = time.monotonic()


def change_rates(alias: str, seconds: float) -> dict[str, float]:
    return dict(SQL.run(alias, "change_rates", seconds=seconds))


def giving_way(alias: str, jobs: dict[Job, datetime]) -> set[Job]:
    """In a burst of writes, tables that read flat tables leave the processors to the writers."""
    patient = [job for job in jobs if job.lane in CAN_WAIT and flat_sources(job.plan)]
    if not patient:
        return set()
    with bounded(alias):
        rates, now = change_rates(alias, BURST_SECONDS), clock(alias)
    longest = timedelta(seconds=min(LONGEST_WAY_GIVEN, setting("LAG_THRESHOLD") / 10))
    overdue = {job.plan for job in patient if now - jobs[job] > longest}
    return {
        job
        for job in patient
        if job.plan not in overdue
        and any(rates.get(each.label, 0) > BURST_RATE for each in with_upstream(job.plan)[1:])
    }


def survey(alias: str, plans: list[Plan], *, gives_way: bool = False) -> list[Job]:
    today = day.today() if any(plan.reads_today for plan in plans) else None
    with bounded(alias, enable_seqscan="off", jit="off"):
        found = SQL.run(alias, "survey", today=today)
    jobs: dict[Job, datetime] = {}  # With the time of the oldest entry.
    for plan in plans:
        own = [rest for label, *rest in found if label == plan.label]
        if own and own[0][0] != installed.definition(plan):
            note_other_definition(plan.label, own[0][0])
        else:
            jobs |= {Job(plan, lane, Step(step)): since for _, step, lane, since in own}
    later = giving_way(alias, jobs) if gives_way else set()
    return [
        job
        for plan in dict.fromkeys(job.plan for job in jobs)
        for job in ready([job for job in jobs if job.plan is plan])
        if job not in later and not waits_for_upstream(job, jobs)
    ]


def waits_for_upstream(job: Job, jobs: dict[Job, datetime]) -> bool:
    """Built from a half-built flat table, a table would be half built too.

    It does not wait for rebuilds that were asked for much later, which might never end.
    """
    if job.lane not in REBUILD_LANES:
        return False
    _, *upstream = with_upstream(job.plan)
    return any(
        other.plan in upstream and other.lane in REBUILD_LANES and since < jobs[job] + ONE_DEPLOY
        for other, since in jobs.items()
    )


def errands_of(jobs: list[Job]) -> list[Target]:
    return list(dict.fromkeys(job.plan.targets[job.step] for job in jobs if job.step.is_errand))


def ready(jobs: list[Job]) -> list[Job]:
    """A rebuild or a fan-out lists more keys only as it needs them, and the next waits for it."""
    errands, jobs = ([job for job in jobs if job.step.is_errand == flag] for flag in (True, False))
    rebuilds = sorted((job for job in jobs if job.lane in REBUILD_LANES), key=rebuild_order)
    fans = [job for job in jobs if job.lane in FAN_LANES]
    plain = [job for job in jobs if job.lane < Lane.REBUILD]
    if any(job.lane == Lane.HOLD for job in jobs):
        plain = [job for job in plain if job.step != Step.GROUPS]
    if any((job.step, job.lane) == (Step.ROWS, Lane.SPLIT) for job in plain):
        rebuilds = [job for job in rebuilds[:1] if job.step != Step.GROUPS]
    if fans or any((job.step, job.lane) == (Step.ROWS, Lane.BULK) for job in plain):
        plain = [job for job in plain if not is_gathering(job)]
    return plain + rebuilds[:1] + fans[:1] + errands


def rebuild_order(job: Job) -> tuple[int, ...]:
    """The running one, then what it asked of the later steps, and only then the next one."""
    if job.lane in (Lane.REBUILD, Lane.CURSOR):
        return 0, job.lane
    return 1 + (job.step == Step.ROWS), job.step, -job.lane


def is_gathering(job: Job) -> bool:
    later = job.step in (Step.TOTALS, Step.GROUPS) and job.lane == Lane.BULK
    return later and time.monotonic() < done_at.get(job, -math.inf) + GATHER


@cache
def note_other_definition(label: str, definition: str) -> None:
    logger.warning("%s: left alone, as the installed definition is not this code's", label)
