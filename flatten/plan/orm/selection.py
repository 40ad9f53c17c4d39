"""A definition as one SELECT, with one lateral subquery for each to-many path.

The ORM would join every path into one row set, where two paths multiply each other's sums.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import FieldError, ValidationError
from django.db.models import F, FilteredRelation, Model, Q
from django.db.models.expressions import Col
from django.db.models.sql.query import Query

from flatten.plan import refusals
from flatten.plan.orm.ordering import is_collection, ordered_aggregate, output_field
from flatten.plan.orm.tracing import Sql, Trace, TracingCompiler, filter_of
from flatten.plan.routes import Relation


@dataclass
class Selection:
    """`SELECT k0, c0, c1, …` with one row for each selected source row."""

    sql: str
    params: list[Any]
    output_fields: list[Any]
    relations: list[Relation]
    functions: dict[str, str]  # Each hand-written function call, and a column that makes it.


@dataclass
class Pass:
    """The aggregates that share one pass over the rows of a to-many path."""

    name: str
    values: list[Sql] = field(default_factory=list)
    relations: set[Relation] = field(default_factory=set)


class SelectionCompiler(TracingCompiler):
    def __init__(self, model: type[Model], connection: Any) -> None:
        super().__init__(Query(model), connection, Trace())
        self.column = ""
        self.root = self.relation(self.query.get_initial_alias())
        self.passes: dict[Relation, Pass] = {}
        self.to_one: set[Relation] = set()
        self.functions: dict[str, str] = {}

    def relation(self, alias: str) -> Relation:
        relation = super().relation(alias)
        join = self.query.alias_map[alias]
        if join.parent_alias and not relation.link:
            relation.link = self.link(join)
        relation.read_by = relation.read_by or self.column
        return relation

    def selection(self, columns: dict[str, Any], where: Any) -> Selection:
        keys = [field.get_col(self.root.alias) for field in self.query.get_meta().pk_fields]
        values, output_fields = [self.compile(key) for key in keys], []
        for name, expression in columns.items():
            with self.blaming(f"Column '{name}'"), self.trace.apart() as touched:
                resolved = evaluated(expression).resolve_expression(self.query)
                values.append(self.value(resolved))
                output_fields.append(output_field(resolved))
                if many := self.to_many(touched):
                    raise refusals.unaggregated(self.query.alias_map[many[0].alias].join_field.name)
                self.to_one |= self.lineage(touched)
        with self.blaming("where="):
            # An empty `used_aliases` gives the condition to-many joins of its own.
            selected = self.restriction(
                self.query._add_q(Q(evaluated(where)), set())[0], [], self.to_one
            )
        names = [*(f"k{n}" for n in range(len(keys))), *(f"c{n}" for n in range(len(columns)))]
        sql, params = joined(
            "\n",
            joined(",\n  ", *aliased(values, names), start="SELECT "),
            joined("", self.compile(self.query.alias_map[self.root.alias]), start="FROM "),
            *self.joins(self.to_one),
            *(self.lateral(last, each) for last, each in self.passes.items()),
            joined("", selected, start="WHERE "),
        )
        relations = [*self.relations.values(), *self.trace.relations]
        return Selection(sql, params, output_fields, relations, self.functions)

    @contextmanager
    def blaming(self, column: str) -> Iterator[None]:
        """Name `column` in any refusal."""
        self.column = column
        written = self.trace.hand_written = refusals.HandWrittenSql()
        try:
            try:
                yield
            except (FieldError, ValidationError, AttributeError, TypeError, ValueError) as error:
                raise refusals.unresolvable(error) from error
            relations = [*self.relations.values(), *self.trace.relations]
            written.refuse_columns({name for each in relations for name in each.all_columns()})
        except refusals.Untrackable as refusal:
            refusal.column = column
            raise
        for relation in self.trace.relations:
            relation.read_by = relation.read_by or column
        self.functions |= dict.fromkeys(written.functions, column)

    def aggregate(self, node: Any) -> Sql:
        """Move an aggregate into its path's lateral subquery, and refer to it there."""
        with self.trace.apart() as touched:
            arguments = [self.value(argument) for argument in node.source_expressions]
            path = self.to_many(touched)
            if not path:
                raise refusals.aggregate("reads no to-many relation")
            if path != self.to_many([path[-1]]):
                raise refusals.aggregate("reads two to-many relations, which multiply each other")
            conditions, needed = [], set[Relation]()
            if is_collection(node):
                conditions += self.existence(node, arguments[0], path[-1], touched)
            node = ordered_aggregate(node, self.query, [each.alias for each in path])
            if node.filter:
                conditions.append(self.restriction(filter_of(node), path, needed))
            value = self.filtered(node, conditions)
            if self.to_many(touched) != path:
                raise refusals.aggregate("is ordered by another to-many relation")
        each = self.passes.setdefault(path[-1], Pass(f"flatten_pass{len(self.passes)}"))
        for relation in self.lineage(touched) | needed:
            (each.relations if self.to_many([relation]) else self.to_one).add(relation)
        if value not in each.values:
            each.values.append(value)
        return f"{each.name}.a{each.values.index(value)}", []

    def existence(self, node: Any, value: Sql, last: Relation, touched: set[Relation]) -> list[Sql]:
        """Keep out of an array the NULL that stands for a related row that is not there."""
        argument = node.source_expressions[0]
        present = joined("", value, start="(", end=") IS NOT NULL")
        if isinstance(argument, Col) and argument.target.is_relation and argument.target.null:
            return [present]
        shared = set.intersection(*(self.lineage([each]) for each in touched))
        optional = [
            each
            for each in self.in_order(shared - self.lineage([last]))
            if self.query.alias_map[each.alias].nullable
        ]
        if not optional or not optional[-1].link:
            return []
        key = self.compile(optional[-1].link.field.get_col(optional[-1].alias))
        return [joined(" IS NOT NULL OR ", key, present)]

    def restriction(self, node: Any, path: list[Relation], needed: set[Relation]) -> Sql:
        """A condition on the rows of `path`. Further to-many joins select, and never repeat."""
        with self.trace.apart() as touched:
            condition = self.condition(node)
        relations = self.lineage(touched)
        further = {each for each in relations if set(self.to_many([each])) - set(path)}
        needed |= relations - further
        if not further:
            return condition
        return joined(
            " ",
            *self.joins(further),
            joined("", condition, start="WHERE "),
            start="EXISTS (SELECT FROM (SELECT) AS flatten_row ",
            end=")",
        )

    def lateral(self, last: Relation, each: Pass) -> Sql:
        names = [f"a{number}" for number in range(len(each.values))]
        return joined(
            "\n  ",
            joined(",\n    ", *aliased(each.values, names), start="SELECT "),
            ("FROM (SELECT) AS flatten_row", []),
            *self.joins(each.relations, inner=self.lineage([last])),
            start="CROSS JOIN LATERAL (\n  ",
            end=f"\n) AS {each.name}",
        )

    def joins(self, relations: set[Relation], inner: Iterable[Relation] = ()) -> list[Sql]:
        clauses = []
        for relation in self.in_order(relations - {self.root}):
            join = self.query.alias_map[relation.alias]
            with self.trace.apart():
                clauses.append(self.compile(join.demote() if relation in inner else join.promote()))
        return clauses

    def lineage(self, relations: Iterable[Relation]) -> set[Relation]:
        """This query's share of `relations`, with all that joins them to the source."""
        own = set(self.relations.values())
        return {each for relation in relations if relation in own for each in relation.lineage()}

    def in_order(self, relations: set[Relation]) -> list[Relation]:
        aliases = list(self.query.alias_map)
        return sorted(relations, key=lambda relation: aliases.index(relation.alias))

    def to_many(self, relations: Iterable[Relation]) -> list[Relation]:
        """The to-many joins on the way to `relations`, nearest to the source first."""
        return [
            relation
            for relation in self.in_order(self.lineage(relations) - {self.root})
            if self.query.alias_map[relation.alias].join_field.one_to_many
        ]


def evaluated(expression: Any) -> Any:
    expression = expression() if callable(expression) else expression
    if isinstance(expression, FilteredRelation):
        raise refusals.filtered_relation()
    if isinstance(expression, str):
        return F(expression)
    if not hasattr(expression, "resolve_expression"):
        raise TypeError(f"{expression!r} is not an expression")
    return expression


def aliased(values: list[Sql], names: list[str]) -> list[Sql]:
    return [(f"{sql} AS {name}", params) for (sql, params), name in zip(values, names, strict=True)]


def joined(separator: str, *parts: Sql, start: str = "", end: str = "") -> Sql:
    text = separator.join(sql for sql, _ in parts)
    return f"{start}{text}{end}", [param for _, params in parts for param in params]
