"""The figures of a group that no subtraction gives, and that an index on the inputs does.

Rows are added up first, as for any other figure. `moved` is then a query for what they leave in
doubt in each group, and `revised` settles that with a look at a few inputs.
"""

from dataclasses import dataclass
from typing import NamedTuple

from flatten.plan.partials import TOTALS, Partial, added
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

MOVED = "flatten_m"  # The alias of a group's row of all the `moved` queries.
SMALL_TYPES = (
    *("boolean", "smallint", "integer", "bigint", "real", "double precision", "uuid", "inet"),
    *("date", "time", "timestamp with time zone", "interval"),
)
HASHED_TYPES = (
    *("numeric", "text", "varchar", "citext", "bytea", "jsonb", "hstore"),
    *("int4range", "int8range", "numrange", "daterange", "tstzrange"),
)


class Inputs(NamedTuple):
    """The stored inputs, before or after the rows of `flatten_signed` are written to them."""

    table: str
    is_written: bool
    stays: str = "true"  # Whether a row of the table is there afterwards.


@dataclass(frozen=True)
class Indexed(Partial):
    is_small: bool = False  # Whether every value of its type fits in an index.

    function = ""

    @property
    def column(self) -> str:
        return f"{self.input}_{self.function}"

    @property
    def value(self) -> str:
        return f"{TOTALS}.{self.column}"

    @property
    def index(self) -> str:
        """What follows the group in its index."""
        raise NotImplementedError

    @property
    def extra_inputs(self) -> dict[str, str]:
        return {}

    def moved(self, inputs: Inputs) -> str:
        raise NotImplementedError

    def is_in_doubt(self, figure: str) -> str:
        raise NotImplementedError

    def revised(self, figure: str, come: str, inputs: Inputs) -> str:
        """`figure` has been added up, and `come` is that of the new rows, unless written."""
        raise NotImplementedError


class Highest(Indexed):
    """When a row with the extreme goes, the index has the next. Long values are not in order."""

    function, of_two, direction = "max", "greatest", "DESC"

    @property
    def changes(self) -> dict[str, str]:
        return {self.column: f"{self.function}({self.input}) FILTER (WHERE sign = 1)"}

    def merged(self, a: str, b: str) -> dict[str, str]:
        return {self.column: f"{self.of_two}({a}.{self.column}, {b}.{self.column})"}

    @property
    def is_long(self) -> str:
        return f"{self.input}_long"

    @property
    def extra_inputs(self) -> dict[str, str]:
        return {} if self.is_small else {self.is_long: SQL.render("is_long", value=self.input)}

    @property
    def sorted_by(self) -> str:
        return (
            self.input if self.is_small else f"(CASE WHEN NOT {self.is_long} THEN {self.input} END)"
        )

    @property
    def index(self) -> str:
        return self.input if self.is_small else f"{self.is_long}, {self.sorted_by}"

    def moved(self, inputs: Inputs) -> str:
        extreme = f"{self.function}({self.input})"
        return SQL.render("extreme_gone", extreme=extreme, column=self.column)

    def is_in_doubt(self, figure: str) -> str:
        return f"{MOVED}.{self.column} = {figure}"

    def revised(self, figure: str, come: str, inputs: Inputs) -> str:
        rows = SQL.render("inputs_of_group", inputs=inputs.table, stays=inputs.stays)
        first = SQL.render(
            "first_in_index",
            function=self.function,
            value=self.input,
            rows=rows if self.is_small else f"{rows} AND NOT {self.is_long}",
            sorted_by=self.sorted_by,
            direction=self.direction,
        )
        if self.is_small:
            return f"{self.of_two}({first}, {come})"
        return SQL.render(
            "with_long_values",
            rows=f"{rows} AND {self.is_long}",
            value=self.input,
            figure=figure,
            sorted_by=self.sorted_by,
            of_two=self.of_two,
            others=f"{first}, {come}",
            function=self.function,
        )


class Lowest(Highest):
    function, of_two, direction = "min", "least", "ASC"


class Distinct(Indexed):
    """It moves when a value's first row comes or its last one goes.

    A hash only finds the rows. PostgreSQL's `=` says which of them have the value.
    """

    function = "distinct"

    @property
    def changes(self) -> dict[str, str]:
        return {self.column: "0"}

    @property
    def counted(self) -> dict[str, str]:
        return {self.column: f"count(DISTINCT {self.input})"}

    def merged(self, a: str, b: str) -> dict[str, str]:
        return {self.column: added(a, b, self.column)}

    def found_by(self, value: str) -> str:
        return value if self.is_small else f"hash_array_extended(ARRAY[{value}], 0)"

    @property
    def index(self) -> str:
        return self.found_by(self.input)

    def moved(self, inputs: Inputs) -> str:
        return SQL.render(
            "values_moved",
            column=self.column,
            value=self.input,
            inputs=inputs.table,
            index=self.index,
            wanted=self.found_by(f"changed.{self.input}"),
            own="changed.n" if inputs.is_written else "-changed.n",
        )

    def is_in_doubt(self, figure: str) -> str:
        return f"{MOVED}.{self.column} <> 0"

    def revised(self, figure: str, come: str, inputs: Inputs) -> str:
        return f"{figure} + {MOVED}.{self.column}"
