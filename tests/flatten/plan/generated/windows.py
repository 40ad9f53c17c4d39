"""Random definitions with windows and with `each`, and beside each the query that it stands for."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import models
from django.db.models import (
    Avg,
    Count,
    F,
    Max,
    Min,
    Q,
    RowRange,
    Sum,
    Value,
    ValueRange,
    Window,
    WindowFrameExclusion,
    functions,
    lookups,
)
from django.db.models.functions import Cast, Coalesce, NullIf

from flatten.models import Element, Series, groups, source
from tests.flatten.plan.generated.writes import Writer
from tests.shop import models as shop


class Both(NamedTuple):
    """One thing, as Django and as SQL say it."""

    orm: object
    sql: str


ORDERS = """shop_order AS o JOIN shop_customer AS c ON c.number = o.customer_id
    LEFT JOIN "Shop's Regions" AS r ON r."Region Code" = c.region_id"""
UNITS = Both(Sum("lines__quantity"), '(SELECT sum(quantity) FROM shop_line WHERE "order" = o.id)')
NUMBERS = [
    Both(F("weight"), "o.weight"),
    Both(NullIf("weight", Value(2)), "nullif(o.weight, 2)"),
    Both(F("customer__number") % 3, "c.number % 3"),
]
OTHERS = [
    Both(F("status"), "o.status"),
    Both(F("placed_at"), "o.placed_at"),
    Both(F("payer"), "o.payer_id"),
    Both(F("customer__region__name"), "r.name"),  # Its collation ignores case.
]
# What `each` takes, what joins its elements as `e (value, position)`, and a number in one.
EACH = [
    (
        "customer__data__items",
        "jsonb_array_elements(nullif(c.data -> 'items', 'null'))",
        Both(Cast(Element("n"), models.IntegerField()), "(e.value ->> 'n')::int"),
    ),
    (Series(2, "weight"), "generate_series(2, o.weight)", Both(Element(), "e.value")),
    (
        Series("weight", 0, -2),
        "generate_series(o.weight, 0, -2)",
        Both(Element(), "e.value"),
    ),
    (
        Series("placed_at", Value(datetime(2025, 1, 4, tzinfo=UTC)), timedelta(days=1)),
        "generate_series(o.placed_at, '2025-01-04Z', '24 hours')",
        Both(functions.ExtractDay(Element(), tzinfo=UTC), "extract(day FROM e.value)::int"),
    ),
]


def listed(things):
    return ", ".join(each.sql for each in things)


def decimal():
    return models.DecimalField(max_digits=20, decimal_places=6)


class Definition:
    """`kind` has the words "windows", "each", "grouped" (by this table) and "totals" (below it)."""

    def __init__(self, random, kind, tables):
        self.random, self.each = random, None
        self.source, self.rows, self.key = shop.Order, ORDERS, ["o.id"]
        self.numbers, self.others = list(NUMBERS), list(OTHERS)
        self.plain = random.choice([Both(Q(), "true"), Both(~Q(weight=3), "o.weight <> 3")])
        if "each" in kind:
            self.each, elements, number = random.choice(EACH)
            self.rows += f", {elements} WITH ORDINALITY AS e (value, position)"
            self.key.append("e.position")
            self.numbers += [number] * 3
        elif "totals" in kind:
            self.read_totals(tables)
        else:
            self.numbers.append(UNITS)
        self.partition = random.sample([*self.numbers, *self.others], random.choice([0, 1, 1, 2]))
        self.model = self.grouped(tables) if "grouped" in kind else self.by_row(tables, kind)

    def read_totals(self, tables):
        self.source = tables.grouped(
            shop.Order,
            model="Totals",
            status=("status", models.TextField()),
            day=("placed_at", models.DateTimeField()),
            total=(Sum("weight"), models.IntegerField()),
            n=(Count("*"), models.IntegerField()),
        )
        self.rows, self.plain = "shop_totals AS o", Both(Q(), "true")
        self.numbers = [Both(F(name), f"o.{name}") for name in ("total", "n")]
        self.others = [Both(F(name), f"o.{name}") for name in ("status", "day")]

    def grouped(self, tables):
        by, value = self.random.choice(self.numbers), self.numbers[-1]
        values = [
            by,
            Both(Count("*"), "count(*)"),
            Both(Sum(value.orm), f"sum({value.sql})"),
            Both(Max(value.orm), f"max({value.sql})"),
            Both(Count(value.orm, distinct=True), f"count(DISTINCT {value.sql})"),
        ]
        self.names = [f"c{number}" for number in range(len(values))]
        self.query = f"SELECT {listed(values)} FROM {self.rows} WHERE {self.plain.sql} GROUP BY 1"
        columns = {
            name: (each.orm, models.IntegerField())
            for name, each in zip(self.names, values, strict=True)
        }
        key = groups(self.source, where=self.plain.orm, each=self.each)
        return tables.create(None, id=key, **columns)

    def by_row(self, tables, kind):
        values, test = [self.numbers[-1]], Both(Q(), "true")
        if "windows" in kind:
            values += [self.column() for _ in range(self.random.randint(1, 3))]
            if self.random.random() < 0.4:
                test = self.condition()
        columns = {f"c{number}": (each.orm, decimal()) for number, each in enumerate(values)}
        self.names = ["origin", *["position"] * bool(self.each), *columns]
        selected = [*self.key, *(f"round(({each.sql})::numeric, 6)" for each in values)]
        named = ", ".join(
            f"{sql} AS {name}" for sql, name in zip(selected, self.names, strict=True)
        )
        self.query = f"""SELECT {", ".join(self.names)} FROM (
            SELECT {named}, {test.sql} AS passes FROM {self.rows} WHERE {self.plain.sql}
        ) AS windowed WHERE passes"""
        options = {"each": self.each} if self.each else {}
        key = source(self.source, where=self.plain.orm & test.orm, **options)
        return tables.create(None, origin=key, **columns)

    def column(self):
        window, other = self.window(), self.random.choice(self.numbers)
        if self.random.random() < 0.2:
            as_float = Cast(Coalesce(other.orm, 1), models.FloatField())
            return Both(
                as_float - Cast(window.orm, models.FloatField()),
                f"coalesce({other.sql}, 1)::float - {window.sql}",
            )
        return window

    def condition(self):
        """Mostly a top three, and otherwise a bound on any window."""
        window = self.ranking() if self.random.random() < 0.6 else self.window()
        kinds = {"<=": lookups.LessThanOrEqual, ">": lookups.GreaterThan, "=": lookups.Exact}
        sign = self.random.choice(["<=", "<=", *kinds])
        bound = self.random.randint(1, 3)
        return Both(Q(kinds[sign](window.orm, bound)), f"{window.sql} {sign} {bound}")

    def window(self):
        kinds = [self.ranking, self.share, self.neighbour, self.of_frame, *[self.aggregate] * 3]
        return self.random.choice(kinds)()

    def ranking(self):
        kind, name = self.random.choice(
            [
                (functions.RowNumber, "row_number"),
                (functions.Rank, "rank"),
                (functions.DenseRank, "dense_rank"),
            ]
        )
        return self.over(Both(kind(), f"{name}()"), self.order(), is_open=name == "row_number")

    def share(self):
        function = self.random.choice(
            [
                Both(functions.PercentRank(), "percent_rank()"),
                Both(functions.CumeDist(), "cume_dist()"),
                Both(functions.Ntile(3), "ntile(3)"),
            ]
        )
        return self.over(function, self.order(), is_open="ntile" in function.sql)

    def neighbour(self):
        kind, value = self.random.choice([functions.Lag, functions.Lead]), self.number()
        offset, default = self.random.randint(1, 3), self.random.choice([None, -1])
        sql = f"{kind.function}({value.sql}, {offset}{', -1' if default else ''})"
        return self.over(Both(kind(value.orm, offset, default), sql), self.order(), is_open=True)

    def of_frame(self):
        value = self.number()
        function = self.random.choice(
            [
                Both(functions.FirstValue(value.orm), f"first_value({value.sql})"),
                Both(functions.LastValue(value.orm), f"last_value({value.sql})"),
                Both(functions.NthValue(value.orm, 2), f"nth_value({value.sql}, 2)"),
            ]
        )
        if self.random.random() < 0.3 and not self.each:  # With no ties, any frame is definite.
            return self.over(function, [*self.order(), Both(F("pk").desc(), "o.id DESC")])
        return self.over(function, self.order(), self.frame(RowRange), is_open=True)

    def aggregate(self):
        kind, value = self.random.choice([Sum, Sum, Count, Avg, Min, Max]), self.number()
        function = Both(kind(value.orm), f"{kind.function}({value.sql})")
        match self.random.choice(["whole", "running", "running", "rows", "rows", "values"]):
            case "whole":
                return self.over(function, [])
            case "running":
                return self.over(function, self.order())
            case "rows":
                return self.over(function, self.order(), self.frame(RowRange), is_open=True)
        return self.over(function, [self.sorted_by(self.number())], self.frame(ValueRange))

    def number(self):
        return self.random.choice(self.numbers)

    def order(self):
        chosen = self.random.sample([*self.numbers, *self.others], self.random.randint(1, 2))
        return [self.sorted_by(each) for each in chosen]

    def sorted_by(self, value):
        way, nulls = self.random.choice(["asc", "desc"]), self.random.choice(["", "first", "last"])
        options = {f"nulls_{nulls}": True} if nulls else {}
        sql = f"{value.sql} {way} {'NULLS' * bool(nulls)} {nulls}"
        return Both(getattr(value.orm, way)(**options), sql)

    def frame(self, kind):
        def bound(offset, side):
            if offset is None:
                return f"UNBOUNDED {side}"
            where = "PRECEDING" if offset < 0 else "FOLLOWING"
            return f"{abs(offset)} {where}" if offset else "CURRENT ROW"

        start, end = (
            self.random.choice([None, None, -3, -1, 0]),
            self.random.choice([None, 0, 0, 2]),
        )
        exclusions = [WindowFrameExclusion.CURRENT_ROW]
        if kind is ValueRange:
            exclusions = list(WindowFrameExclusion)
            start, end = start and 0, end and 0  # Django allows no distance in values here.
        elif self.random.random() < 0.2:
            start, end = self.random.choice([(None, -1), (-3, -2), (1, 2), (1, None)])
        exclusion = self.random.choice(exclusions) if self.random.random() < 0.25 else None
        sql = f"{kind.frame_type} BETWEEN {bound(start, 'PRECEDING')} AND {bound(end, 'FOLLOWING')}"
        sql += f" EXCLUDE {exclusion.value}" if exclusion else ""
        return Both(kind(start, end, exclusion), sql)

    def over(self, function, order, frame=None, *, is_open=False):
        """Where the order leaves the result open, the key breaks ties."""
        window = Window(
            function.orm,
            partition_by=[each.orm for each in self.partition] or None,
            order_by=[each.orm for each in order] or None,
            frame=frame and frame.orm,
        )
        order = [*order, *(Both(None, part) for part in self.key if is_open)]
        clauses = [
            f"PARTITION BY {listed(self.partition)}" if self.partition else "",
            f"ORDER BY {listed(order)}" if order else "",
            frame.sql if frame else "",
        ]
        return Both(window, f"{function.sql} OVER ({' '.join(clauses)})")


class OrderWriter(Writer):
    """Enough orders to fill some partitions, with many ties and NULLs."""

    def values(self, model):
        values, choose = super().values(model), self.random.choice
        if model is shop.Order:
            days = [datetime(2025, 1, day, tzinfo=UTC) for day in range(1, 6)]
            values["placed_at"] = choose([None, *days])
        if model is shop.Customer:
            items = [{"n": choose([None, 1, 1, 2, 3])} for _ in range(self.random.randint(0, 3))]
            values["data"] = choose([{}, {"items": None}, *[{"items": items}] * 6])
        return values

    def fill(self):
        for model, count in {
            shop.Region: 3,
            shop.Customer: 5,
            shop.Order: 30,
            shop.Line: 30,
        }.items():
            for _ in range(count):
                self.insert(model)

    def write(self):
        model = self.random.choice([*[shop.Order] * 5, shop.Line, shop.Customer, shop.Region])
        writes = [self.insert, self.update, self.update, self.move]
        if model in (shop.Order, shop.Line):
            writes += [self.delete, self.change_key][: self.random.randint(1, 2)]
        self.random.choice(writes)(model)
