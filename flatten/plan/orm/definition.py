"""What compiling any definition takes: its joins, its conditions, and whom to blame."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import OperationalError
from django.db.models import F, FilteredRelation, Model, Q
from django.db.models.expressions import Col
from django.db.models.functions import Collate
from django.db.models.sql.constants import INNER
from django.db.models.sql.query import Query
from django.db.models.sql.where import WhereNode

from flatten.plan import refusals
from flatten.plan.generic import NAME_COLUMNS
from flatten.plan.orm.each import Elements
from flatten.plan.orm.element import ALIAS, POSITION, ElementValue
from flatten.plan.orm.generic import content_types_by_name, is_to_many, name_of
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.series import Series
from flatten.plan.orm.tracing import Sql, Trace, TracingCompiler, conjuncts
from flatten.plan.orm.unwrapping import resolved_with_elements
from flatten.plan.routes import Relation
from flatten.sql.quoting import column_of


@dataclass
class Compiled:
    query: Sql
    output_fields: list[Any]
    relations: list[Relation]
    functions: dict[str, str]  # Each hand-written function call, and a column that makes it.


class DefinitionCompiler(TracingCompiler):
    def __init__(
        self,
        model: type[Model],
        connection: Any,
        rebuild_on: Sequence[Any],
        label: str,
        each: Any = None,
    ) -> None:
        trace = Trace(label, may_be_untied={each._meta.db_table for each in rebuild_on})
        super().__init__(Query(model), connection, trace)
        self.rebuild_on = rebuild_on
        self.column = ""
        self.root = self.relation(self.query.get_initial_alias())
        self.functions: dict[str, str] = {}
        self.each = each
        self.elements: Elements | None = None

    def relation(self, alias: str) -> Relation:
        relation = super().relation(alias)
        join = self.query.alias_map[alias]
        if join.parent_alias and not relation.link:
            relation.link = self.link(join)
        relation.read_by = relation.read_by or self.column
        return relation

    def key_columns(self) -> list[Sql]:
        fields = self.query.get_meta().pk_fields
        return [self.compile(field.get_col(self.root.alias)) for field in fields]

    def resolved(self, expression: Any) -> Any:
        return resolved_with_elements(evaluated(expression), self.query)

    def position(self) -> list[Sql]:
        """What tells a source row's elements apart, if it has any."""
        return [(POSITION, [])] if self.elements else []

    def unnest(self, needed: set[Relation]) -> None:
        """Compile `each`, after which `Element()` has a meaning."""
        if self.each is None:
            return
        with self.blaming("each="), self.trace.apart() as touched:
            each = evaluated(self.each)
            given = each.ends if isinstance(each, Series) else [each]
            nodes = [node.resolve_expression(self.query) for node in given]
            values = [self.compile(node) for node in nodes]
            self.refuse_to_many(touched)
            if isinstance(each, Series):
                self.elements = Elements.of_series(nodes, values, each.step)
            else:
                self.elements = Elements.of_array(nodes[0], values)
        needed |= self.lineage(touched)
        self.query.flatten_element = self.elements.element

    def element_join(self) -> list[Sql]:
        """It goes after the joins, and is asked for after `selected`."""
        return [self.elements.join()] if self.elements else []

    def from_root(self) -> Sql:
        return joined("", self.compile(self.query.alias_map[self.root.alias]), start="FROM ")

    def selected(self, where: Any, needed: set[Relation]) -> Sql:
        with self.blaming("where="):
            # An empty `used_aliases` gives the condition to-many joins of its own.
            condition = self.query._add_q(Q(evaluated(where)), set())[0]
            if self.elements:
                self.elements.is_selected = self.before_elements(condition, needed)
            return joined("", self.restriction(condition, [], needed), start="WHERE ")

    def before_elements(self, condition: Any, needed: set[Relation]) -> Sql:
        """What `condition` asks of the source row itself.

        It names the key, so that PostgreSQL never unnests for a joined row that no source row has.
        """
        plain = [
            part
            for part in conjuncts(condition)
            if not (part.contains_aggregate or part.contains_over_clause)
            and f"{ALIAS}." not in self.restriction(part, [], set())[0]
        ]
        own = bracketed(self.restriction(WhereNode(plain), [], needed))
        return joined(" IS NOT NULL AND ", self.key_columns()[0], own)

    def all_relations(self) -> list[Relation]:
        """A model in `rebuild_on` that no subquery reads without a key is watched as a whole."""
        found = [*self.relations.values(), *self.trace.relations]
        for model in self.rebuild_on:
            if not any(each.untied and each.table == model._meta.db_table for each in found):
                fields = model._meta.concrete_model._meta.local_concrete_fields
                reads = {column_of(each): each for each in fields}
                whole = Relation(model._meta.db_table, "", None, reads, True, "rebuild_on=")
                found.append(whole)
        for generic in sorted(self.trace.generics, key=lambda each: each.name):
            meta = generic.content_type.related_model._meta
            reads = {column_of(f): f for f in [meta.pk, *map(meta.get_field, NAME_COLUMNS)]}
            found.append(Relation(generic.types_table, "", reads=reads, types_of=generic))
        return found

    @contextmanager
    def blaming(self, column: str) -> Iterator[None]:
        """Name `column` in any refusal."""
        self.column = column
        written = self.trace.hand_written = refusals.HandWrittenSql()
        try:
            try:
                with content_types_by_name():
                    yield
            except (refusals.Untrackable, OperationalError):
                raise
            except Exception as error:  # A definition may be any function of the host's.
                raise refusals.unresolvable(error) from error
            relations = [*self.relations.values(), *self.trace.relations]
            written.refuse_columns({name for each in relations for name in each.all_columns()})
        except refusals.Untrackable as refusal:
            refusal.column = column
            raise
        for relation in self.trace.relations:
            relation.read_by = relation.read_by or column
        self.functions |= dict.fromkeys(written.functions, column)

    def may_be_spelt_otherwise(self, node: Any) -> bool:
        """Whether it is text that may compare without regard to case or accents."""
        kind = output_field(node)
        db_type = (kind.db_type(self.connection) or "") if kind else ""
        if not db_type.startswith(("varchar", "text", "citext")):
            return False
        parts = [part for part in node.flatten() if part is not None]
        for array in [p.array for p in parts if isinstance(p, ElementValue) and p.array]:
            parts += filter(None, array.flatten())
        for subquery in [part for part in parts if isinstance(part, Query)]:
            parts += [*subquery.select, *subquery.annotation_select.values()]
        targets = [p.target.db_parameters(self.connection) for p in parts if isinstance(p, Col)]
        return any(isinstance(part, Collate) for part in parts) or any(
            each.get("collation") or each["type"] in ("citext", "citext[]") for each in targets
        )

    def refuse_to_many(self, touched: set[Relation]) -> None:
        if many := self.to_many(touched):
            raise refusals.unaggregated(name_of(self.query.alias_map[many[0].alias]))

    def path_of(self, touched: set[Relation]) -> list[Relation]:
        """The to-many joins whose rows an aggregate runs over."""
        path = self.to_many(touched)
        if path and path != self.to_many([path[-1]]):
            raise refusals.aggregate("reads two to-many relations, which multiply each other")
        return path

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
        kept = [each for each in further if self.query.alias_map[each.alias].join_type == INNER]
        top, *rest = self.in_order(further)
        if top in kept and all(top in each.lineage() for each in rest):
            # In this form PostgreSQL can plan it as a join, for many rows at once.
            table, link = self.detached(top)
            parts = [table, *self.joins(set(rest), inner=kept), ("WHERE", []), link, ("AND", [])]
            return joined(" ", *parts, bracketed(condition), start="EXISTS (SELECT FROM ", end=")")
        return joined(
            " ",
            *self.joins(further),
            joined("", condition, start="WHERE "),
            start="EXISTS (SELECT FROM (SELECT) AS flatten_row ",
            end=")",
        )

    def detached(self, relation: Relation) -> tuple[Sql, Sql]:
        """A joined table with its alias, and apart from it the join's condition."""
        [(clause, params)] = self.joins({relation}, inner=[relation])
        table, _, condition = clause.removeprefix(f"{INNER} ").partition(" ON (")
        return (table, []), (f"({condition}", params)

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
            if is_to_many(self.query.alias_map[relation.alias])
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


def bracketed(sql: Sql) -> Sql:
    return joined("", sql, start="(", end=")")
