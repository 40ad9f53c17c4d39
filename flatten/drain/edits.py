"""The batch that moves a flat table from one moment of its sources to a later one.

It has the table alone, and takes all the edits that wait in its snapshot, so a reader sees each
transaction whole or not at all. A transaction that is too large for that becomes bulk work.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain

from django.db import DatabaseError

from flatten.capture import installed, outbox
from flatten.capture.outbox import Occupied
from flatten.capture.table_lock import Mode
from flatten.conf import setting
from flatten.drain import cursor, entries, partitions, reach, wholeness
from flatten.drain.entries import Entry
from flatten.drain.guard import commit_durably, guarded
from flatten.drain.outcome import Outcome, conclude
from flatten.drain.refresh import refresh_keys, refresh_range
from flatten.drain.trial import in_pieces, put_back
from flatten.plan.compiled import Plan
from flatten.plan.queues import BULK, EDITS, Kind, Lane
from flatten.plan.registry import upstream_of
from flatten.plan.routes import DIRECT, EVERYTHING
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import stopping
from flatten.sql.transactions import configured, savepoint

SQL = Blocks(__file__)


def apply_edits(plan: Plan) -> list[Outcome]:
    with entries.remembering_loss() as ids, guarded(plan, lock=Mode.ALONE):
        occupied = wholeness.occupied(plan)
        if not wholeness.is_ahead_of_upstream(plan, occupied):
            return all_steps(plan, occupied, ids)
        together = [*(each for each in upstream_of(plan) if not installed.read(each).paused), plan]
    with entries.remembering_loss() as ids, guarded(*together, lock=Mode.ALONE):
        return [one for each in together for one in all_steps(each, wholeness.occupied(each), ids)]


def all_steps(plan: Plan, occupied: list[Occupied], claimed_ids: list[str]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for target in plan.sql_steps:
        if wholeness.must_wait(target, occupied):
            break
        outcome, is_simple = Outcome(target, "edit"), not partitions.partitioned_by(target)
        handed = {key for each in outcomes for key in each.written.passed_on.pop(target.step, ())}
        if Occupied(plan.label, target.step, EDITS) in occupied:
            if not outcomes:
                SQL.run(plan.alias, "show_busy", label=plan.label)
            outbox.enqueue_all(target, EDITS, sorted(handed))
            if Occupied(plan.label, target.step, BULK) in occupied:
                take_over_last_of_bulk(target)
                is_simple = False
            wholeness.tell_readers_of_bulk(target, occupied)
            if not refresh_few(outcome, claimed_ids):
                work_through(outcome, claimed_ids)
                is_simple = False
        elif handed:
            outcome.claimed = [replace(each, changes=0) for each in outcomes[0].claimed]
            refresh_whole(outcome, sorted(handed))
        else:
            continue
        outcomes.append(outcome)
        if not (is_simple or target.is_flat):  # It may have queued work, or ended the bulk work.
            occupied = wholeness.occupied(plan)
    conclude(*outcomes)
    return outcomes


def refresh_few(outcome: Outcome, claimed_ids: list[str]) -> bool:
    """The usual case: the edits name few enough of the table's own keys, and none was lost."""
    target, lost = outcome.target, list(entries.lost_here)
    where = {"edits": outbox.within(target, EDITS), "most": setting("BATCH_SIZE"), "lost": lost}
    outcome.claimed = entries.take(target, SQL.render("if_few", **where))
    if outcome.claimed:
        claimed_ids.append(outcome.claimed[0].id)
        refresh_whole(outcome, entries.keys_of(outcome.claimed))
    return bool(outcome.claimed)


def take_over_last_of_bulk(target: Target) -> None:
    """Or writers who never pause could keep some always waiting, and the groups with it."""
    where = {"bulk": outbox.within(target, BULK), "most": setting("BATCH_SIZE")}
    SQL.run(target.alias, "take_over_bulk", lane=Lane.EDIT, **where)


def work_through(outcome: Outcome, claimed_ids: list[str]) -> None:
    target, alias = outcome.target, outcome.target.alias
    [(oldest, routes, size, was_lost)] = SQL.run(
        alias, "waiting_edits", edits=outbox.within(target, EDITS), lost=list(entries.lost_here)
    )
    claimed_ids.append(oldest)
    is_backlog = size > setting("BATCH_SIZE")  # Sorting that out takes as long as it takes.
    with configured(alias, {"statement_timeout": 0}) if is_backlog else nullcontext():
        if target.step == Step.ROWS and (is_backlog or routes != [DIRECT]):
            routes = set_large_transactions_aside(target, routes)
        if is_everything := target.step != Step.ROWS and EVERYTHING in routes:
            batches = in_ranges(outcome, as_keys=was_lost)
            claim(outcome, routes, [])
        else:
            batches = claim(outcome, routes, routes)
    if EVERYTHING in routes and not is_everything:
        cursor.request_later_steps(target.plan, outcome.since)
    for keys in batches:
        if was_lost:  # Hidden tables take parts, as the groups wait for those.
            put_back(
                outcome, BULK if target.step == Step.ROWS and not target.is_flat else EDITS, [keys]
            )
        else:
            refresh_whole(outcome, keys)
            outcome.pass_on()
    if was_lost:
        commit_durably(alias)


def refresh_whole(outcome: Outcome, keys: list[str]) -> None:
    """A row that fails is set apart. For any other reason to stop, nothing lands."""
    for piece in in_pieces(keys, setting("BATCH_SIZE")):
        trial = refresh_keys(outcome, piece)
        if trial.outage:
            raise trial.outage.__cause__ or trial.outage
        if trial.left:
            raise Postponed("the worker is stopping")


def set_large_transactions_aside(target: Target, routes: list[str]) -> list[str]:
    """Returns the routes that are left. One that cannot be followed leads to a rebuild."""
    as_bulk = SQL.render("as_bulk", lane=Lane.BULK, request=Kind.REQUEST)
    where = {"edits": outbox.within(target, EDITS), "as_bulk": as_bulk}
    known = [route for route in routes if route in (DIRECT, EVERYTHING, *target.plan.routes)]
    try:
        with savepoint(target.alias):
            SQL.run(
                target.alias,
                "demote_large",
                arrays=reach.by_route([DIRECT, *known]),
                reached=reach.reached(target, [DIRECT, *known]),
                most=setting("BATCH_SIZE"),
                **where,
            )
    except DatabaseError as error:
        if stopping.is_set() or sqlstate(error) in CONTENDED:
            raise
        known = [DIRECT]
    return list(SQL.value(target.alias, "demote_other_routes", routes=known, **where))


def claim(outcome: Outcome, routes: list[str], followed: list[str]) -> Iterator[list[str]]:
    """The keys that the edits reach, a batch at a time. The rest wait in the outbox meanwhile."""
    target = outcome.target
    found = SQL.run(
        target.alias,
        "claim_edits",
        edits=outbox.within(target, EDITS),
        routes=routes,
        keys=reach.keys_reached(target, followed, "SELECT * FROM flatten_claimed")
        if followed
        else SQL.render("no_keys"),
        size=setting("BATCH_SIZE"),
        place=outbox.place(target, EDITS),
    )
    for first, later, *summary in found:
        outcome.claimed.append(Entry("", DIRECT, [], None, *summary))
        rest = (SQL.value(target.alias, "next_edits", id=each) for each in later)
        return chain([first] if first else [], rest)
    return iter(())


def in_ranges(outcome: Outcome, *, as_keys: bool) -> Iterator[list[str]]:
    """Refreshes all of a later step, and yields the keys of the ranges that it could not."""
    target, partitioned = outcome.target, partitions.partitioned_by(outcome.target)
    for keys, size in cursor.ranges(target, None):
        if partitioned or as_keys or not refresh_range(outcome, keys, size):
            listed = cursor.keys_in(target, keys)
            if partitioned:
                partitions.ask_for_all_of(partitioned, listed)
            yield from in_pieces(listed, setting("BATCH_SIZE"))
        outcome.pass_on()
