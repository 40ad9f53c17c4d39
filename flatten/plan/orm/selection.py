"""A definition as one SELECT, with one subquery for each to-many path.

The ORM would join every path into one row set, where two paths multiply each other's sums.
"""

from dataclasses import dataclass, field
from typing import Any

from flatten.plan import refusals
from flatten.plan.casts import JSONB
from flatten.plan.keys import Key
from flatten.plan.orm.definition import Compiled, DefinitionCompiler, aliased, joined
from flatten.plan.orm.element import ALIAS
from flatten.plan.orm.ordering import is_collection, ordered_aggregate, output_field, primary_keys
from flatten.plan.orm.tracing import Sql, filter_of
from flatten.plan.orm.unwrapping import is_json_element
from flatten.plan.routes import Relation
from flatten.sql.quoting import column_of, name


@dataclass
class Selection(Compiled):
    """`SELECT k0, c0, c1, …` with one row for each selected source row.

    With `each` it has one for each element, and the position is the key's last column.
    """

    dense: Sql  # The same rows, with each path aggregated once for a range of keys.


@dataclass
class Pass:
    """The aggregates that share one pass over the rows of a to-many path."""

    name: str
    values: list[Sql] = field(default_factory=list)
    relations: set[Relation] = field(default_factory=set)

    @property
    def names(self) -> list[str]:
        return [f"a{number}" for number in range(len(self.values))]


class SelectionCompiler(DefinitionCompiler):
    def selection(self, columns: dict[str, Any], where: Any) -> Selection:
        values, output_fields = self.begin(), []
        for number, (column, expression) in enumerate(columns.items()):
            with self.blaming(f"Column '{column}'"):
                resolved = self.resolved(expression)
                values[f"c{number}"] = self.of_one_row(resolved)
                output_fields.append(JSONB if is_json_element(resolved) else output_field(resolved))
        return self.assembled(values, where, output_fields)

    def begin(self) -> dict[str, Sql]:
        """Returns the key's columns, by name."""
        self.passes: dict[Relation, Pass] = {}
        self.early: dict[Relation, Pass] = {}
        self.to_one: set[Relation] = set()
        self.unnest(self.to_one)
        # The aggregates of `each` come before the elements, and the others may use those.
        self.early, self.passes = self.passes, {}
        return {f"k{n}": each for n, each in enumerate([*self.key_columns(), *self.position()])}

    def of_one_row(self, node: Any) -> Sql:
        with self.trace.apart() as touched:
            value = self.value(node)
            self.refuse_to_many(touched)
            self.to_one |= self.lineage(touched)
        return value

    def assembled(self, values: dict[str, Sql], where: Any, output_fields: list[Any]) -> Selection:
        selected = self.selected(where, self.to_one)
        head = [
            joined(",\n  ", *aliased(list(values.values()), list(values)), start="SELECT "),
            self.from_root(),
            *self.joins(self.to_one),
            *(self.lateral(*each) for each in self.early.items()),
            *self.element_join(),
        ]
        query, dense = (
            joined("\n", *head, *(form(*each) for each in self.passes.items()), selected)
            for form in (self.lateral, self.in_one_sweep)
        )
        return Selection(query, output_fields, self.all_relations(), self.functions, dense)

    def aggregate(self, node: Any) -> Sql:
        """Move an aggregate into its path's lateral subquery, and refer to it there."""
        with self.trace.apart() as touched:
            arguments = [self.value(argument) for argument in node.source_expressions]
            if not (path := self.path_of(touched)):
                raise refusals.aggregate("reads no to-many relation")
            conditions, needed = [], set[Relation]()
            if is_collection(node):
                conditions += self.existence(node, arguments[0], path[-1], touched)
            node = ordered_aggregate(node, primary_keys(self.query, [each.alias for each in path]))
            if node.filter:
                conditions.append(self.restriction(filter_of(node), path, needed))
            value = self.filtered(node, conditions)
            if self.to_many(touched) != path:
                raise refusals.aggregate("is ordered by another to-many relation")
        number = len(self.early) + len(self.passes)
        each = self.passes.setdefault(path[-1], Pass(f"flatten_pass{number}"))
        for relation in self.lineage(touched) | needed:
            (each.relations if self.to_many([relation]) else self.to_one).add(relation)
        if value not in each.values:
            each.values.append(value)
        return f"{each.name}.a{each.values.index(value)}", []

    def lateral(self, last: Relation, each: Pass) -> Sql:
        return joined(
            "\n  ",
            joined(",\n    ", *aliased(each.values, each.names), start="SELECT "),
            ("FROM (SELECT) AS flatten_row", []),
            *self.joins(each.relations, inner=self.lineage([last])),
            start="CROSS JOIN LATERAL (\n  ",
            end=f"\n) AS {each.name}",
        )

    def in_one_sweep(self, last: Relation, each: Pass) -> Sql:
        """A GROUP BY over the range, if the path starts at the key and needs nothing outside it."""
        top, *rest = self.in_order(each.relations)
        link, [own_key, *more] = top.link, self.query.get_meta().pk_fields
        assert link
        key = Key.of([own_key], self.connection)
        table, on = self.detached(top)
        rows = joined(" ", table, *self.joins(set(rest), self.lineage([last])), start="FROM ")
        text = joined(" ", *each.values, rows)[0]
        outside = [r for r in self.relations.values() if r not in each.relations]
        if (
            more
            or link.generic
            or (link.parent, column_of(link.parent_field)) != (self.root, column_of(own_key))
            or key != Key.of([link.field], self.connection)
            or " AND " in on[0]
            or f"{ALIAS}." in text
            or any(f"{self.quote_name_unless_alias(r.alias)}." in text for r in outside)
        ):
            return self.lateral(last, each)
        alias, column = self.quote_name_unless_alias(top.alias), column_of(link.field)
        own = f"{self.quote_name_unless_alias(self.root.alias)}.{name(column_of(own_key))}"
        grouped = joined(
            "\n  ",
            joined(
                ", ",
                *aliased(each.values, each.names),
                start=f"SELECT {alias}.{name(column)} AS k, ",
            ),
            rows,
            (f"WHERE {key.within(alias, [column])} GROUP BY 1", []),
            start="LEFT JOIN (\n  ",
            end=f"\n) AS {each.name}_all ON {each.name}_all.k = {own}",
        )
        # A key with no related rows gets what each aggregate gives for none.
        filled = [
            joined(
                " ",
                value,
                rows,
                start=f"CASE WHEN {each.name}_all.k IS NULL THEN (SELECT ",
                end=f" WHERE false) ELSE {each.name}_all.{a} END AS {a}",
            )
            for value, a in zip(each.values, each.names, strict=True)
        ]
        start, end = "CROSS JOIN LATERAL (SELECT ", f") AS {each.name}"
        return joined("\n", grouped, joined(", ", *filled, start=start, end=end))
