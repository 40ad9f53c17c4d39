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
    windows,
    writers,
)
from benchmarks.results import Row
from benchmarks.tpch.measure import tpch

Measures = dict[str, Callable[[Lab], Iterator[Row]]]

# Those that run by default.
MAIN: Measures = {
    "latency": latency.latency,
    "chain": latency.chained,
    "backlog": backlog.backlog,
    "workers": backlog.workers,
    "rebuild": bulk.rebuild,
    "calls": calls.calls,
    "windows": windows.windows,
    "each": windows.each,
    "form": form.form,
    "import": importing.importing,
    "groups": grouped.groups,
    "save": save.save,
}
# Those that docs/performance.md shows.
SHOWN: Measures = {
    **MAIN,
    "readers": writers.readers,
    "totals": grouped.totals,
    "extremes": grouped.extremes,
    "pages": reading.pages,
    "peers": peers.peers,
    "soak": soak.soak,
}
MEASURES: Measures = {
    **SHOWN,
    "million": writers.million,
    "inline": form.inline,
    "busy": latency.busy,
    "growth": latency.growth,
    "update": bulk.update,
    "refresh": bulk.refresh,
    "memory": memory.memory,
    "idle": resting.idle,
    "shrink": resting.shrink,
    "fresh": reading.fresh,
    "lean": builds.lean,
    "deep": builds.deep,
    "stores": builds.stores,
    "renames": crowds.renames,
    "pending": crowds.pending,
    "crowded": grouped.crowded,
    "computing": calls.computing,
    "beside": calls.beside,
    "trivial": calls.trivial,
    "tpch": tpch,
}
