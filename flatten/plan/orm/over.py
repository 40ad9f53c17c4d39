"""The windows that PostgreSQL computes for a definition, and which rows each of them looks at."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import (
    Aggregate,
    Avg,
    Count,
    DecimalField,
    DurationField,
    FloatField,
    IntegerField,
    Max,
    Min,
    RowRange,
    Sum,
    Value,
    WindowFrameExclusion,
    functions,
)

from flatten.plan.orm.definition import joined
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.tracing import Sql, is_hand_written
from flatten.plan.places import Order, untied

# How a running value goes on from `seed`, the row before those that are computed again.
ADDED = "coalesce(seed.{0} + local.{0}, seed.{0}, local.{0})"
CARRIED = {
    Count: ADDED,
    # Of equal values that are spelt otherwise, these keep the first, and min() and max() the last.
    Min: "least(local.{0}, seed.{0})",
    Max: "greatest(local.{0}, seed.{0})",
    functions.FirstValue: "CASE WHEN seed.is_there THEN seed.{0} ELSE local.{0} END",
    functions.LastValue: "local.{0}",
}
OF_FRAME = (Aggregate, functions.FirstValue, functions.LastValue, functions.NthValue)
IGNORE_ORDER = (Sum, Avg, Count, Min, Max)
EXCLUDE_PEERS = (WindowFrameExclusion.GROUP, WindowFrameExclusion.TIES)


@dataclass
class Over:
    function: Sql
    order: Order
    frame: str = ""
    # How many rows it needs before and after a row and its peers. None is all of them.
    back: int | None = None
    ahead: int | None = None
    carried: str = "local.{0}"

    @property
    def sql(self) -> Sql:
        order = f" ORDER BY {', '.join(term.sql for term in self.order)}" * bool(self.order)
        return joined("", self.function, end=f" OVER (PARTITION BY gid{order} {self.frame})")


class Overs:
    """They are stored as the columns w0, w1 and so on."""

    def __init__(self, key: list[str]) -> None:
        self.key, self.all = key, list[Over]()

    def add(self, over: Over) -> str:
        if over not in self.all:
            self.all.append(over)
        return f"w{self.all.index(over)}"

    def value(self, node: Any, function: Sql, order: Order, frame: Any, frame_sql: str) -> str:
        """The SQL for the value of Django's `node`, which is `function` over the inputs."""
        kind = None if is_hand_written(node) else type(node)
        if isinstance(node, OF_FRAME) or not kind:
            return self.of_frame(node, kind, self.framed(function, kind, order, frame, frame_sql))
        if kind is functions.RowNumber:
            return self.row_number(order)
        if kind is functions.Rank:
            rows = self.add(Over(("count(*)", []), order, "", 0, 0, ADDED))
            return self.add(
                Over(function, order, "", 0, 0, f"coalesce(seed.{rows}, 0) + local.{{0}}")
            )
        if kind is functions.DenseRank:
            return self.add(Over(function, order, "", 0, 0, ADDED))
        if kind in (functions.Lag, functions.Lead):
            offset = node.source_expressions[1]
            rows_away = offset.value if isinstance(offset, Value) else None
            back, ahead = (rows_away, 0) if kind is functions.Lag else (0, rows_away)
            return self.add(Over(function, untied(order, self.key), "", back, ahead))
        return self.add(
            Over(function, untied(order, self.key) if kind is functions.Ntile else order)
        )

    def row_number(self, order: Order) -> str:
        return self.add(Over(("row_number()", []), untied(order, self.key), "", 0, 0, ADDED))

    def framed(self, function: Sql, kind: Any, order: Order, frame: Any, frame_sql: str) -> Over:
        start, end = (frame.start.value, frame.end.value) if frame else (None, 0)
        exclusion, of_rows = frame and frame.exclusion, isinstance(frame, RowRange)
        is_first = kind is functions.FirstValue and not frame
        is_open = of_rows or kind not in IGNORE_ORDER
        if is_first or (of_rows and exclusion not in EXCLUDE_PEERS):
            order = untied(order, self.key)
        elif is_open and order != untied(order, self.key):
            # PostgreSQL sorts once for both windows, so the peers come in the key's order.
            self.row_number(order)
        back, ahead = (
            None if rows is None or (rows and not of_rows) else max(sign * rows, 0)
            for sign, rows in ((-1, start), (1, end))
        )
        is_running = start is None and end == 0 and not exclusion
        return Over(function, order, frame_sql, back, ahead, "" if is_running else Over.carried)

    def of_frame(self, node: Any, kind: Any, over: Over) -> str:
        """`over` leaves open how it is carried on, if its frame runs from the first row."""

        def running(function: Sql, carried: str | None) -> str:
            if over.carried or not carried:
                return self.add(replace(over, function=function, carried=Over.carried))
            return self.add(replace(over, function=function, back=0, carried=carried))

        if not kind and not isinstance(node, OF_FRAME):
            over = replace(over, back=None, ahead=None)
        summed = output_field(node.source_expressions[0]) if kind in (Sum, Avg) else None
        if not isinstance(summed, IntegerField | DecimalField | DurationField | FloatField):
            return running(over.function, CARRIED.get(kind))
        # As decimals, floats give one sum however it is built up.
        is_float, (text, params) = isinstance(summed, FloatField), over.function
        argument, filtered, condition = text[text.index("(") :].partition(" FILTER ")
        addend = f"({argument}::text::numeric)" if is_float else argument
        value = running((f"sum{addend}{filtered}{condition}", params), ADDED)
        if kind is Avg:
            count = running((f"count{argument}{filtered}{condition}", params), ADDED)
            value = f"({value} / nullif({count}, 0)::numeric)"
        return f"{value}::double precision" if is_float else value
