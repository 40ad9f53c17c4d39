"""The running figures of a group, from which an aggregate is read without a look at its rows.

Each is kept for one input column. `changes` is what some rows add to it, where `sign` is 1 for a
row that comes and -1 for one that goes, and `merged` adds two such figures up.
"""

from dataclasses import dataclass

TOTALS = "flatten_t"  # The alias of a group's row of figures, where they are read.


def count_where(condition: str) -> str:
    return f"coalesce(sum(sign) FILTER (WHERE {condition}), 0)"


def added(a: str, b: str, column: str) -> str:
    return f"coalesce({a}.{column}, 0) + coalesce({b}.{column}, 0)"


@dataclass(frozen=True)
class Partial:
    """By itself, the number of values that are not NULL."""

    input: str

    @property
    def value(self) -> str:
        return f"{TOTALS}.{self.input}_n"

    @property
    def inexact(self) -> str | None:
        """When the value must be recounted from the group's rows instead."""
        return None

    @property
    def lost(self) -> str | None:
        """When such a recount would make it exact again."""
        return None

    @property
    def windows(self) -> list[str]:
        return []

    @property
    def changes(self) -> dict[str, str]:
        return {f"{self.input}_n": count_where(f"{self.input} IS NOT NULL")}

    def merged(self, a: str, b: str) -> dict[str, str]:
        return {f"{self.input}_n": added(a, b, f"{self.input}_n")}


class Summed(Partial):
    """flatten_addend() makes a float a decimal, which cannot drift, and NaN or infinity NULL."""

    @property
    def value(self) -> str:
        return f"{TOTALS}.{self.input}_sum"

    @property
    def inexact(self) -> str:
        return f"{TOTALS}.{self.input}_n <> {TOTALS}.{self.input}_finite"

    @property
    def changes(self) -> dict[str, str]:
        addend = f"flatten_addend({self.input})"
        come, gone = (f"sum({addend}) FILTER (WHERE sign = {sign})" for sign in (1, -1))
        return super().changes | {
            f"{self.input}_finite": count_where(f"{addend} IS NOT NULL"),
            f"{self.input}_sum": f"coalesce({come} - {gone}, {come}, -{gone})",
        }

    def merged(self, a: str, b: str) -> dict[str, str]:
        finite = added(a, b, f"{self.input}_finite")
        one, other = f"{a}.{self.input}_sum", f"{b}.{self.input}_sum"
        total = f"CASE WHEN {finite} <> 0 THEN coalesce({one} + {other}, {one}, {other}) END"
        return super().merged(a, b) | {f"{self.input}_finite": finite, f"{self.input}_sum": total}


class Averaged(Summed):
    @property
    def value(self) -> str:
        return f"{super().value} / nullif({TOTALS}.{self.input}_n, 0)::numeric"


class Highest(Partial):
    """The extreme, and how many rows have it. When none has, it is still a bound on the rest."""

    function, of_two = "max", "greatest"

    @property
    def column(self) -> str:
        return f"{self.input}_{self.function}"

    @property
    def value(self) -> str:
        return f"{TOTALS}.{self.column}"

    @property
    def inexact(self) -> str:
        return f"{self.value}_ties = 0 AND {self.value} IS NOT NULL"

    @property
    def lost(self) -> str:
        return self.inexact

    @property
    def windows(self) -> list[str]:
        return [f"{self.function}({self.input}) OVER (PARTITION BY gid) AS {self.column}"]

    @property
    def changes(self) -> dict[str, str]:
        return {
            self.column: f"{self.function}({self.input})",
            f"{self.column}_ties": count_where(f"{self.input} = {self.column}"),
        }

    def merged(self, a: str, b: str) -> dict[str, str]:
        extreme = f"{self.of_two}({a}.{self.column}, {b}.{self.column})"
        ties = (
            f"CASE WHEN {each}.{self.column} = {extreme} THEN {each}.{self.column}_ties ELSE 0 END"
            for each in (a, b)
        )
        return {self.column: extreme, f"{self.column}_ties": " + ".join(ties)}


class Lowest(Highest):
    function, of_two = "min", "least"
