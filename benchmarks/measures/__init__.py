"""Each measure yields its figures. Its docstring is its method, and is printed above them."""

from collections.abc import Callable, Iterator

from benchmarks.lab import Lab
from benchmarks.measures import (
    backlog,
    builds,
    bulk,
    calls,
    crowds,
    form,
    grouped,
    importing,
    latency,
    memory,
    peers,
    reading,
    resting,
    save,
    soak,
    writers,
)
from benchmarks.results import Row
from benchmarks.tpch.measure import tpch

MEASURES: dict[str, Callable[[Lab], Iterator[Row]]] = {
    "save": save.save,
    "readers": writers.readers,
    "million": writers.million,
    "form": form.form,
    "latency": latency.idle,
    "steady": latency.steady,
    "busy": latency.busy,
    "update": bulk.update,
    "backlog": backlog.backlog,
    "rebuild": bulk.rebuild,
    "growth": latency.growth,
    "workers": backlog.workers,
    "memory": memory.memory,
    "idle": resting.idle,
    "shrink": resting.shrink,
    "import": importing.importing,
    "fresh": reading.fresh,
    "lean": builds.lean,
    "deep": builds.deep,
    "stores": builds.stores,
    "renames": crowds.renames,
    "pending": crowds.pending,
    "totals": grouped.totals,
    "groups": grouped.groups,
    "calls": calls.calls,
    "trivial": calls.trivial,
    "peers": peers.peers,
    "pages": reading.pages,
    "soak": soak.soak,
    "tpch": tpch,
}
OWN_SIZE: tuple[str, ...] = ("peers", "pages")  # More reports would not change what they do.
OWN_SIZE += ("renames", "pending", "totals", "groups")  # Several rows for each report already.
OWN_SIZE += ("calls", "trivial")
