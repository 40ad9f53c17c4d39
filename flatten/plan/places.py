"""A row's place in the order of its partition, and the index that finds the rows around one."""

from dataclasses import dataclass
from typing import NamedTuple

from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


class Term(NamedTuple):
    """One part of a window's order, over a column of the inputs."""

    column: str
    descending: bool = False
    nulls_first: bool = False
    may_be_null: bool = False

    @property
    def sql(self) -> str:
        nulls = "FIRST" if self.nulls_first else "LAST"
        return f"{self.column}{' DESC' * self.descending} NULLS {nulls}"


Order = tuple[Term, ...]


def untied(order: Order, key: list[str]) -> Order:
    """With the key to break its ties."""
    named = {term.column for term in order}
    return (*order, *(Term(column) for column in key if column not in named))


@dataclass(frozen=True)
class Places:
    """`order` has no ties. Rows that share its first `peers` terms are taken together."""

    table: str
    order: Order
    peers: int

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(term.column for term in self.order))

    def indexed(self, row: str = "", terms: int | None = None) -> list[tuple[str, bool]]:
        """Values that are never NULL, and so compare as they sort. Each says if it descends."""
        values = []
        for term in self.order[:terms]:
            value = f"{row}.{term.column}" if row else term.column
            if term.may_be_null:
                values.append((f"({value} IS NULL)", term.nulls_first))
            values.append((f"(ARRAY[{value}])" if term.may_be_null else value, term.descending))
        return values

    def sorting(self, terms: int | None = None, *, skip: int = 0, reverse: bool = False) -> str:
        values = self.indexed(terms=terms)[skip:]
        return ", ".join(value + " DESC" * (descends != reverse) for value, descends in values)

    def beyond(self, gid: str, place: str, *, backwards: bool) -> list[str]:
        """Queries that each read one range of the index. Forwards, they include the peers."""
        pairs = list(zip(self.indexed(terms=self.peers), self.indexed(place), strict=False))
        equal, queries = [f"gid = {gid}"], []
        for number, ((own, descends), (other, _)) in enumerate(pairs, 1):
            sign = "<" if descends != backwards else ">"
            sign += "=" * (number == len(pairs) and not backwards)
            conditions = " AND ".join([*equal, f"{own} {sign} {other}"])
            queries.append(f"SELECT * FROM {self.table} WHERE {conditions}")
            equal.append(f"{own} = {other}")
        return queries

    def onwards(self, gid: str, place: str) -> str:
        return "\nUNION ALL ".join(self.beyond(gid, place, backwards=False))

    def before(self, gid: str, place: str, count: int) -> str:
        """The last so many rows before the peers of a place."""
        nearest = (
            f"({query} ORDER BY {self.sorting(skip=number, reverse=True)} LIMIT {count})"
            for number, query in enumerate(self.beyond(gid, place, backwards=True))
        )
        rows, order = "\nUNION ALL ".join(nearest), self.sorting(reverse=True)
        return SQL.render("nearest_rows", rows=rows, order=order, count=count)

    def head(self, gid: str, count: int) -> str:
        order = self.sorting(self.peers)
        return SQL.render("first_rows", table=self.table, gid=gid, order=order, count=count)
