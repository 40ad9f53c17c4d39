"""A grouped definition, taken apart into inputs and what is made of them.

The *inputs* are one row for each source row in each of its groups, plus one for each related row
that an aggregate runs over. Every aggregate reads columns of its own, which are NULL in the rows
of other paths, so that none multiplies another.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import (
    Aggregate,
    Count,
    Expression,
    Max,
    Min,
    OrderBy,
    StdDev,
    Subquery,
    Variance,
)
from django.db.models.expressions import Col, ExpressionList, Star, Value
from django.db.models.sql.query import Query

from flatten.plan import refusals
from flatten.plan.call import InputOf
from flatten.plan.equal_values import type_of
from flatten.plan.indexed import HASHED_TYPES, SMALL_TYPES, Distinct, Highest, Lowest
from flatten.plan.orm.definition import (
    Compiled,
    DefinitionCompiler,
    aliased,
    bracketed,
    joined,
)
from flatten.plan.orm.element import ElementValue
from flatten.plan.orm.ordering import is_collection, ordered_aggregate, output_field, primary_keys
from flatten.plan.orm.tracing import Sql, filter_of, is_hand_written
from flatten.plan.partials import TOTALS, AllTrue, AnyTrue, Averaged, Partial, Spread, Summed
from flatten.plan.routes import Relation

RECOUNT = "flatten_r"  # The alias of the aggregates that were recounted from a group's inputs.
GROUP = "flatten_g"  # The alias of a group's values, in the types of their expressions.
# By name, as some are classes of django.contrib.postgres, which needs a driver to be imported.
PARTIALS: dict[str, type[Partial]] = {
    "COUNT": Partial,
    "SUM": Summed,
    "AVG": Averaged,
    "BOOL_OR": AnyTrue,
    "BOOL_AND": AllTrue,
}
EXACT_TYPES = ("smallint", "integer", "bigint", "numeric")
TRUE: Sql = ("true", [])


@dataclass
class GroupColumn:
    number: int  # Among the flat model's columns.
    expression: Any
    value: Sql
    # Under some collations two spellings are one group. This keeps the first, to show.
    spelling: Lowest | None = None
    reused: bool = False  # Whether it also stands beside an aggregate.


@dataclass
class Grouping(Compiled):
    """`SELECT k0, part, g0, g1, …, x0, x1, …`: the inputs."""

    groups: list[GroupColumn]
    inputs: list[str]
    partials: list[Partial]
    recounts: list[Sql]
    always_recounts: bool
    values: list[Sql]  # Each column, from a group's totals and its recount.
    has_parts: bool  # Whether a source row can have several inputs.
    repeats: bool  # Whether the query can give one input twice.


@dataclass
class Branch:
    """The inputs that come from the rows of one to-many path, or from the source rows."""

    path: list[Relation]
    relations: set[Relation] = field(default_factory=set)
    inputs: dict[str, Sql] = field(default_factory=dict)


class Input(Expression):
    def __init__(self, sql: str, output_field: Any = None) -> None:
        super().__init__(output_field)
        self.sql = sql


class GroupingCompiler(DefinitionCompiler):
    def selection(self, columns: dict[str, Any], where: Any) -> Grouping:
        self.branches: dict[Relation | None, Branch] = {None: Branch([])}
        self.shared: set[Relation] = set()  # What the grouping columns and `where` join.
        self.groups: list[GroupColumn] = []
        self.partials: list[Partial] = []
        self.recounts: list[Sql] = []
        self.always_recounts = self.per_group = False
        self.unnest(self.shared)
        resolved, values = {}, dict[str, Sql]()
        for number, (column, expression) in enumerate(columns.items()):
            with self.blaming(f"Column '{column}'"):
                node = resolved[column] = self.resolved(expression)
                if not node.contains_aggregate and not isinstance(column, InputOf):
                    values[column] = self.shown(self.group_by(number, node))
        self.grouped_by = self.to_many(self.shared)
        for column, node in resolved.items():
            if column not in values:
                with self.blaming(f"Column '{column}'"):
                    self.per_group = True
                    values[column] = self.value(node)
                    self.per_group = False
        inputs = [name for branch in self.branches.values() for name in branch.inputs]
        return Grouping(
            self.union(self.selected(where, self.shared), inputs),
            [output_field(node) for node in resolved.values()],
            self.all_relations(),
            self.functions,
            groups=self.groups,
            inputs=inputs,
            partials=self.partials,
            recounts=self.recounts,
            always_recounts=self.always_recounts,
            values=[values[column] for column in columns],
            has_parts=len(self.branches) > 1 or bool(self.grouped_by or self.elements),
            repeats=bool(self.grouped_by),
        )

    def group_by(self, number: int, node: Any) -> GroupColumn:
        with self.trace.apart() as touched:
            group = GroupColumn(number, node, self.value(node))
        self.shared |= self.lineage(touched)
        self.groups.append(group)
        if self.may_be_spelt_otherwise(node):
            text = joined("", group.value, start="(", end=')::text COLLATE "C"')
            group.spelling = Lowest(self.input(self.branches[None], text))
            self.partials.append(group.spelling)
        return group

    def shown(self, group: GroupColumn) -> Sql:
        if group.spelling:
            return group.spelling.value, []
        return f"{TOTALS}.g{self.groups.index(group)}", []

    def compile(self, node: Any) -> Any:
        if isinstance(node, Input):
            self.arguments.append(node.sql)
            return node.sql, []
        if not self.per_group or isinstance(node, Aggregate | Value):
            return super().compile(node)
        written = self.with_subquery(node)
        for number, group in enumerate(self.groups):
            if node == group.expression or written == group.value:
                group.reused = not group.spelling
                sql, params = (f"{GROUP}.g{number}", []) if group.reused else self.shown(group)
                self.arguments.append(sql)
                return sql, params
        if isinstance(node, Col):
            raise refusals.ungrouped(f"'{node.target.name}'")
        if isinstance(node, ElementValue):
            raise refusals.ungrouped("Element()")
        with self.trace.apart() as touched:
            compiled = super().compile(node)
        if isinstance(node, Subquery | Query) and self.lineage(touched):
            raise refusals.ungrouped("a subquery with an OuterRef")
        return compiled

    def with_subquery(self, node: Any) -> Sql | None:
        """The SQL of a value that has a subquery, as Django takes no two of those for equal."""
        has_one = getattr(node, "subquery", False) or getattr(node, "contains_subquery", False)
        if not has_one or node.contains_aggregate:
            return None
        self.per_group, arguments = False, list(self.arguments)
        with self.trace.apart():
            sql = self.value(node)
        self.per_group, self.arguments = True, arguments
        return sql

    def aggregate(self, node: Any) -> Sql:
        if self.each is not None and not self.elements:
            raise refusals.each(
                "has an aggregate, which in a grouped table runs over a group",
                "Use a Subquery() for a value of the source row's own.",
            )
        if not self.per_group:
            raise refusals.aggregate("is inside another aggregate, or in a condition on rows")
        self.per_group = False
        with self.trace.apart() as touched:
            arguments = [self.value(argument) for argument in node.source_expressions]
            path = self.path_of(touched)
            branch = self.branches.setdefault(path[-1] if path else None, Branch(path))
            wanted = self.wanted_rows(node, branch, arguments, touched)
            value = self.from_totals(node, branch, arguments, wanted)
            value = value or self.from_inputs(node, branch, wanted)
            if not set(self.to_many(touched)) <= {*path, *self.grouped_by}:
                raise refusals.aggregate("is ordered by another to-many relation")
        branch.relations |= self.lineage(touched)
        self.per_group = True
        return value

    def wanted_rows(
        self, node: Any, branch: Branch, arguments: list[Sql], touched: set[Relation]
    ) -> Sql:
        conditions, needed = [], set[Relation]()
        if is_collection(node) and branch.path:
            conditions += self.existence(node, arguments[0], branch.path[-1], touched)
        if node.filter:
            condition = self.restriction(filter_of(node), [*branch.path, *self.grouped_by], needed)
            if set(self.to_many(needed)) - set(branch.path):  # Any that put the row in this group.
                same = [
                    *self.key_columns(),
                    *(each.value for each in self.groups),
                    self.part(branch),
                ]
                window = joined(", ", *same, start="OVER (PARTITION BY ", end=")")
                condition = joined(" ", joined("", condition, start="bool_or(", end=")"), window)
            conditions.append(condition)
        branch.relations |= needed
        return joined(" AND ", *map(bracketed, conditions)) if conditions else TRUE

    def from_totals(
        self, node: Any, branch: Branch, arguments: list[Sql], wanted: Sql
    ) -> Sql | None:
        """For the aggregates that can be kept without reading the group."""
        if not (make := self.partial_for(node)):
            return None
        [argument], [value] = node.source_expressions, arguments
        if make is Partial:
            if not isinstance(argument, Star):
                wanted = joined(" AND ", wanted, joined("", value, start="(", end=") IS NOT NULL"))
            value = TRUE
        partial = make(self.input(branch, value, wanted))
        self.partials.append(partial)
        if not partial.inexact:
            return partial.value, []
        # The CASE also gives the value the type that the aggregate itself has.
        exact = self.recounted((f"{node.function}({partial.input})", []))
        return f"(CASE WHEN {partial.inexact} THEN {exact} ELSE {partial.value} END)", []

    def partial_for(self, node: Any) -> Callable[[str], Partial] | None:
        kind = type(node)
        if is_hand_written(node) or len(node.source_expressions) != 1:
            return None
        if not node.distinct and node.function in PARTIALS:
            return PARTIALS[node.function]
        [argument] = node.source_expressions
        field = None if isinstance(argument, Star) else output_field(argument)
        db_type = type_of(field, self.connection) if field else ""
        is_small = db_type in SMALL_TYPES
        if kind is Count and db_type.removesuffix("[]") in (*SMALL_TYPES, *HASHED_TYPES):
            return lambda name: Distinct(name, is_small)
        if kind in (Min, Max) and not self.may_be_spelt_otherwise(argument):
            return lambda name: (Highest if kind is Max else Lowest)(name, is_small)
        if kind in (StdDev, Variance) and db_type in EXACT_TYPES and not node.distinct:
            return lambda name: Spread(name, node.function.endswith("SAMP"), kind is StdDev)
        return None

    def from_inputs(self, node: Any, branch: Branch, wanted: Sql) -> Sql:
        """The aggregate as it was written, over columns of the inputs."""

        def stored(part: Any) -> Any:
            if part is None or isinstance(part, Value | Star):
                return part
            if (
                isinstance(part, OrderBy | ExpressionList)
                or type(part).__name__ == "AggregateOrderBy"
            ):
                part = part.copy()
                part.set_source_expressions(
                    [stored(each) for each in part.get_source_expressions()]
                )
                return part
            return Input(self.input(branch, self.value(part), wanted), output_field(part))

        node = node.copy()
        node.source_expressions = [stored(each) for each in node.source_expressions]
        if getattr(node, "order_by", None):
            node.order_by = stored(node.order_by)
        keys = primary_keys(self.query, [each.alias for each in [self.root, *branch.path]])
        keys += [Input(sql) for sql, _ in self.position()]
        if ordered_aggregate(node, keys).get_source_expressions() != node.get_source_expressions():
            node = ordered_aggregate(node, [stored(key) for key in keys])
        self.always_recounts = True
        return self.recounted(self.filtered(node, [(self.input(branch, TRUE, wanted), [])])), []

    def recounted(self, aggregate: Sql) -> str:
        if aggregate not in self.recounts:
            self.recounts.append(aggregate)
        return f"{RECOUNT}.flatten_r{self.recounts.index(aggregate)}"

    def input(self, branch: Branch, value: Sql, wanted: Sql = TRUE) -> str:
        """The name of the column that holds `value`. As under FILTER, only if it is wanted."""
        if wanted != TRUE:
            value = joined(" THEN ", wanted, value, start="CASE WHEN ", end=" END")
        for name, known in branch.inputs.items():
            if known == value:
                return name
        name = f"x{sum(len(each.inputs) for each in self.branches.values())}"
        branch.inputs[name] = value
        return name

    def part(self, branch: Branch) -> Sql:
        """What tells a source row's inputs in one group apart."""
        keys = primary_keys(self.query, [each.alias for each in branch.path])
        number = [each.path for each in self.branches.values()].index(branch.path)
        parts: list[Sql] = [(str(number), []), *map(self.compile, keys), *self.position()]
        return joined(", ", *parts, start="json_build_array(", end=')::text COLLATE "C"')

    def union(self, selected: Sql, inputs: list[str]) -> Sql:
        keys, groups = self.key_columns(), [each.value for each in self.groups]
        names = [f"k{n}" for n in range(len(keys))] + [f"g{n}" for n in range(len(groups))]

        def select(branch: Branch, where: Sql) -> Sql:
            values = [branch.inputs.get(name, ("NULL", [])) for name in inputs]
            columns = aliased(
                [self.part(branch), *keys, *groups, *values], ["part", *names, *inputs]
            )
            joins = self.joins(self.shared | branch.relations, inner=self.lineage(branch.path))
            columns_sql = joined(",\n  ", *columns, start="SELECT ")
            return joined("\n", columns_sql, self.from_root(), *joins, *self.element_join(), where)

        selects = [select(branch, selected) for branch in self.branches.values()]
        if len(selects) > 1:  # No row, but it gives the NULLs of the other branches their types.
            every = self.branches.values()
            relations = {relation for branch in every for relation in branch.relations}
            values = {name: value for branch in every for name, value in branch.inputs.items()}
            selects.insert(0, select(Branch([], relations, values), ("WHERE false", [])))
        return joined("\nUNION ALL\n", *selects)
