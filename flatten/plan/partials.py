"""The running figures of a group, from which an aggregate is read without a look at its rows.

Each is kept for one input column. `changes` is what some rows add to it, where `sign` is 1 for a
row that comes and -1 for one that goes, and `merged` adds two such figures up.
"""

from dataclasses import dataclass

from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

TOTALS = "flatten_t"  # The alias of a group's row of figures, where they are read.


def count_where(condition: str) -> str:
    return f"coalesce(sum(sign) FILTER (WHERE {condition}), 0)"


def signed_sum(value: str) -> str:
    come, gone = (f"sum({value}) FILTER (WHERE sign = {sign})" for sign in (1, -1))
    return f"coalesce({come} - {gone}, {come}, -{gone})"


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
    def changes(self) -> dict[str, str]:
        return {f"{self.input}_n": count_where(f"{self.input} IS NOT NULL")}

    @property
    def counted(self) -> dict[str, str]:
        """The same for all of a group's rows."""
        return self.changes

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
        return super().changes | {
            f"{self.input}_finite": count_where(f"{addend} IS NOT NULL"),
            f"{self.input}_sum": signed_sum(addend),
        }

    def merged(self, a: str, b: str) -> dict[str, str]:
        finite = f"{self.input}_finite"
        return super().merged(a, b) | {finite: added(a, b, finite)} | self.merged_sum(a, b, "sum")

    def merged_sum(self, a: str, b: str, suffix: str) -> dict[str, str]:
        column, finite = f"{self.input}_{suffix}", added(a, b, f"{self.input}_finite")
        one, other = f"{a}.{column}", f"{b}.{column}"
        return {
            column: f"CASE WHEN {finite} <> 0 THEN coalesce({one} + {other}, {one}, {other}) END"
        }


class Averaged(Summed):
    @property
    def value(self) -> str:
        return f"{super().value} / nullif({TOTALS}.{self.input}_n, 0)::numeric"


@dataclass(frozen=True)
class Spread(Summed):
    """A variance, or its root, from the sum of the squares."""

    is_sample: bool
    is_root: bool

    @property
    def value(self) -> str:
        variance = SQL.render(
            "variance",
            n=f"{TOTALS}.{self.input}_n::numeric",
            total=f"{super().value}::numeric",
            squares=f"{TOTALS}.{self.input}_squares",
            less=int(self.is_sample),
        )
        return SQL.render("root_of_variance", variance=variance) if self.is_root else variance

    @property
    def changes(self) -> dict[str, str]:
        addend = f"flatten_addend({self.input})::numeric"
        return super().changes | {f"{self.input}_squares": signed_sum(f"{addend} * {addend}")}

    def merged(self, a: str, b: str) -> dict[str, str]:
        return super().merged(a, b) | self.merged_sum(a, b, "squares")


class AnyTrue(Partial):
    @property
    def value(self) -> str:
        return f"(CASE WHEN {super().value} > 0 THEN {TOTALS}.{self.input}_true > 0 END)"

    @property
    def changes(self) -> dict[str, str]:
        return super().changes | {f"{self.input}_true": count_where(self.input)}

    def merged(self, a: str, b: str) -> dict[str, str]:
        return super().merged(a, b) | {f"{self.input}_true": added(a, b, f"{self.input}_true")}


class AllTrue(AnyTrue):
    @property
    def value(self) -> str:
        return f"({TOTALS}.{self.input}_true = nullif({TOTALS}.{self.input}_n, 0))"
