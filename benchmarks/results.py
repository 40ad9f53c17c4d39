"""Figures: how they are gathered, judged, printed and kept."""

import inspect
import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from devenv import ROOT

STATE = ROOT / ".bench"

T = TypeVar("T")


def expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"WRONG RESULT, {what}: {found!r:.500}, not {expected!r:.500}")


def interleave(variants: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, list[T]]:
    """Each variant once a round, with a different one first each time, so that drift cancels."""
    names = list(variants)
    found: dict[str, list[T]] = {name: [] for name in names}
    for number in range(rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            found[name].append(variants[name]())
    return found


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    label: str
    value: float
    unit: str
    spread: str = ""
    target: str = ""
    met: bool | None = None
    column: str = ""  # Whose figure it is, where several are compared.

    @classmethod
    def median(cls, label: str, values: Sequence[float], unit: str) -> Self:
        spread = f"{number(min(values))} to {number(max(values))}, n = {len(values)}"
        spread = spread if len(values) > 1 else "one run"
        return cls(label, statistics.median(values), unit, spread)

    @classmethod
    def p95(cls, label: str, values: Sequence[float], unit: str) -> Self:
        middle, most = number(statistics.median(values)), number(max(values))
        spread = f"median {middle}, most {most}, n = {len(values)}"
        return cls(f"{label}, p95", percentile(values, 95), unit, spread)

    @classmethod
    def ratio(cls, label: str, above: Sequence[float], below: Sequence[float]) -> Self:
        """The median of each round's own ratio."""
        return cls.median(label, [a / b for a, b in zip(above, below, strict=True)], "×")

    def at_most(self, limit: float) -> Self:
        return replace(self, target=f"≤ {self.amount(limit)}", met=self.value <= limit)

    def below(self, limit: float) -> Self:
        return replace(self, target=f"< {self.amount(limit)}", met=self.value < limit)

    def at_least(self, limit: float) -> Self:
        return replace(self, target=f"≥ {self.amount(limit)}", met=self.value >= limit)

    def amount(self, value: float) -> str:
        return f"{number(value)}{'' if self.unit == '×' else ' '}{self.unit}"


def markdown(name: str, method: str, rows: list[Row]) -> str:
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = [f"## {name}", "", inspect.cleandoc(method), ""]
    lines += ["| measure | result | spread | target | |", "|---|--:|---|---|---|"]
    for row in rows:
        label = f"{row.column}: {row.label}".removeprefix(": ")
        cells = [label, row.amount(row.value), row.spread, row.target, verdicts[row.met]]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join([*lines, ""])
