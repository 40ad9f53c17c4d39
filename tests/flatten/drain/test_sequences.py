"""Any mix of writes, partial drains and rebuilds ends with the right table."""

from django.db import transaction
from django.db.models import F
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from flatten import operations
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.plan.queues import BULK, CURSORS, EDITS, LISTED, RANGES, REQUESTS
from flatten.plan.registry import plan_for
from reports.models import Author, FlatReport, Report, Section, Tag
from tests.flatten import scored
from tests.flatten.batches import batch
from tests.flatten.tables import execute, settle_constraints

index = st.integers(0, 50)
score = st.none() | st.decimals(-5, 5, places=2)
name = st.sampled_from("abc")
QUEUES = [EDITS, BULK, REQUESTS, CURSORS, LISTED, RANGES]


def pick(model, number):
    """A queryset of one row, or of none if the table is empty."""
    keys = list(model.objects.order_by("pk").values_list("pk", flat=True))
    return model.objects.filter(pk=keys[number % len(keys)] if keys else 0)


class Reports(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.plan = plan_for(FlatReport)
        self.start = transaction.savepoint()
        for title in "xyz":
            scored.report(title, tags=["a"])
        Run([self.plan]).drain()

    @rule(by=name, scores=st.lists(score, max_size=3), tags=st.sets(name))
    def create(self, by, scores, tags):
        scored.report(by=scored.author(by), scores=scores, tags=sorted(tags))

    @rule(model=st.sampled_from([Report, Section, Tag]), number=index)
    def delete(self, model, number):
        pick(model, number).delete()

    @rule(model=st.sampled_from([Author, Tag]), number=index)
    def rename(self, model, number):
        pick(model, number).update(name=f"n{next(scored.numbers)}", key=None)

    @rule(number=index, value=score)
    def rescore(self, number, value):
        pick(Section, number).update(score=value)

    @rule()
    def rescore_all(self):
        Section.objects.update(score=F("score") + 1)

    @rule(number=index, other=index)
    def move_section(self, number, other):
        for report in pick(Report, other):
            pick(Section, number).update(report=report)

    @rule(number=index, by=name, tags=st.sets(name))
    def reassign(self, number, by, tags):
        pick(Report, number).update(author=scored.author(by))
        for report in pick(Report, number):
            report.tags.set(map(scored.tag, sorted(tags)))

    @rule(number=index)
    def roll_back(self, number):
        with transaction.atomic():
            pick(Report, number).delete()
            transaction.set_rollback(True)

    @rule(table=st.sampled_from(["section", "report_tags"]))
    def truncate(self, table):
        settle_constraints()
        execute(f"TRUNCATE reports_{table}")

    @rule()
    def rebuild(self):
        operations.rebuild(self.plan, "test")

    @rule(queues=st.lists(st.sampled_from(QUEUES), min_size=1, max_size=8))
    def run_batches(self, queues):
        for queue in queues:
            batch(FlatReport, queue)

    @invariant()
    def every_row_is_right_or_pending(self):
        assert scored.stored(FlatReport.objects.fresh()) == scored.expected()

    def teardown(self):
        try:
            assert not list(verify.drift(self.plan))
            assert not Run([self.plan]).drain().errors
            assert scored.stored() == scored.expected()
        finally:
            transaction.savepoint_rollback(self.start)


def test_mixed_sequences_leave_the_table_right(drained, one_by_one, monkeypatch):
    monkeypatch.setattr("flatten.drain.cursor.PER_PAGE", 2)
    quick = settings(
        max_examples=20,
        stateful_step_count=20,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Reports, settings=quick)
