"""Prometheus metrics. All are read from PostgreSQL, so every process gives the same answer."""

from collections.abc import Iterator
from typing import NamedTuple

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from flatten.models.tables import Tally
from flatten.monitoring.probes import Unreadable, read_tables
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.status import table_status

SQL = Blocks(__file__)

GAUGES = {
    "behind": "1 if any row may differ from its definition, for any reason.",
    "backlog": "Changes that wait for a worker.",
    "lag_seconds": "How long the oldest pending or retrying change has waited.",
    "retrying_rows": "Rows that failed and will be tried again.",
    "dead_rows": "Rows that are dead letters now.",
    "triggers_ok": "1 if the triggers are installed, enabled and up to date.",
    "paused": "1 if the table is paused.",
}
COUNTERS = {
    "changes_queued": "Changes that the triggers have captured.",
    "successes": "Rows that were refreshed.",
    "failures": "Attempts at a row that failed.",
    "retries": "Attempts that were made because a retry came due.",
    "dead_letters": "Rows that became dead letters.",
}
BOUNDS = [floatToGoString(bound) for bound in (*Tally.BUCKETS, float("inf"))]


class Figures(NamedTuple):
    values: dict[str, float]  # By the names in GAUGES and COUNTERS.
    batches: list[int]  # How many took no longer than each of BOUNDS.
    seconds: float


def figures(plan: Plan) -> Figures:
    status = table_status(plan.model)
    [(*counters, seconds, batches)] = SQL.run(
        plan.alias, "totals", label=plan.label, last_bucket=len(Tally.BUCKETS)
    )
    gauges = {
        "behind": status.behind,
        "backlog": status.pending,
        "lag_seconds": status.lag_seconds,
        "retrying_rows": status.retrying,
        "dead_rows": status.dead,
        "triggers_ok": status.triggers == "ok",
        "paused": status.paused,
    }
    return Figures(gauges | dict(zip(COUNTERS, counters, strict=True)), batches, seconds)


class FlattenCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        """A table that cannot be read has no samples, since zeros would look like a reset."""
        up = GaugeMetricFamily("flatten_up", "1 if the table could be read.", labels=["table"])
        times = HistogramMetricFamily("flatten_batch_seconds", "Batch time.", labels=["table"])
        families = {
            name: family(f"flatten_{name}", meaning, labels=["table"])
            for family, names in ((GaugeMetricFamily, GAUGES), (CounterMetricFamily, COUNTERS))
            for name, meaning in names.items()
        }
        for plan, read in read_tables(figures).items():
            up.add_metric([plan.label], float(not isinstance(read, Unreadable)))
            if not isinstance(read, Unreadable):
                for name, value in read.values.items():
                    families[name].add_metric([plan.label], float(value))
                buckets = list(zip(BOUNDS, read.batches, strict=True))
                times.add_metric([plan.label], buckets, read.seconds)
        yield from (up, *families.values(), times)
