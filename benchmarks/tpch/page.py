"""The results in docs/tpch.md: everything after its last heading."""

import textwrap
from typing import NamedTuple

from benchmarks.results import number
from benchmarks.tpch.queries import QUERIES
from devenv import ROOT

FILE = ROOT / "docs" / "tpch.md"
HEADING = "\n## Results\n"


class Times(NamedTuple):
    build: float  # In seconds, and the others in milliseconds.
    absorb: float
    read: float
    recompute: float


def rewrite(times: dict[int, Times], save: float, compared: int, machine: str) -> None:
    lines = [
        "| Query | Open parameters | Fixed | First build, s "
        "| Absorb one order, ms | Read, ms | Recompute, ms |",
        "|--:|---|---|--:|--:|--:|--:|",
    ]
    for key, each in times.items():
        query, absorb = QUERIES[key], number(each.absorb) if each.absorb else "no work"
        cells = [str(key), ", ".join(query.parameters[0]), query.fixed, number(each.build), absorb]
        lines.append(f"| {' | '.join([*cells, number(each.read), number(each.recompute)])} |")
    build, absorbs, _, recompute = map(sum, zip(*times.values(), strict=True))
    summary = (
        f"All {compared} answers equalled PostgreSQL's. The 22 queries together took "
        f"{number(build)} s to build, {number(absorbs)} ms to absorb an order, and "
        f"{number(recompute)} ms to recompute. Saving an order took {number(save)} ms with the "
        "triggers of all their tables."
    )
    parts = [
        textwrap.fill(summary, 100),
        "\n".join(lines),
        textwrap.fill(f"The machine: {machine}", 100),
    ]
    method = FILE.read_text("utf-8").partition(HEADING)[0]
    FILE.write_text(f"{method}{HEADING}\n" + "\n\n".join(parts) + "\n", "utf-8")
