"""A plan's tables as they are now, which migrations and other DDL change without a trigger."""

from dataclasses import dataclass, field
from typing import NamedTuple

from flatten.plan import refusals
from flatten.plan.compiled import Plan
from flatten.plan.refusals import Untrackable
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, table_name
from flatten.sql.transactions import digest

SQL = Blocks(__file__)

FIRST_USER_OID = 16384

Stamps = dict[str, list[object]]


class Member(NamedTuple):
    """A table that the plan names, or one of its partitions or parents."""

    family: str
    is_named: bool
    name: str
    kind: str
    oid: int
    file: int
    renamed_by: str
    unlogged: bool
    hides_rows: bool
    subscribed: bool


class Column(NamedTuple):
    number: int
    type: str
    collation: str
    type_oid: int
    altered_by: str
    is_virtual: bool


@dataclass
class Schema:
    members: dict[str, list[str]] = field(default_factory=dict)
    partitioned: dict[str, list[str]] = field(default_factory=dict)  # By qualified name.
    # For each table, its virtual columns and the stored ones that each is computed from.
    virtual: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    refusals: list[Untrackable] = field(default_factory=list)
    forms: list[object] = field(default_factory=list)
    # Traces of DDL that may have changed data. One counts when all its parts differ: a column
    # that was altered and whose table was rewritten, or a table that was swapped for another.
    # status_view.sql checks each kind too.
    stamps: Stamps = field(default_factory=dict)

    @property
    def shape(self) -> str:
        return digest(self.members, self.forms)

    def note_columns(
        self, alias: str, table: str, member: Member, columns: dict[str, Column], needed: set[str]
    ) -> None:
        self.missing += [f"{table}.{name}" for name in sorted(needed - columns.keys())]
        names = sorted(needed & columns.keys())
        for name in names:
            column = columns[name]
            self.forms.append((table, name, column.type, column.collation))
            # Dropping and adding it gives it another number. So may a restore, with another oid.
            self.stamps[f"{member.oid}.{name} number"] = [column.number]
            self.stamps[f"{member.oid}.{name}"] = [member.file, column.altered_by]
            if column.type_oid >= FIRST_USER_OID:
                self.forms.append(SQL.run(alias, "enum_labels", type=column.type_oid))
            if column.is_virtual:
                [(expression, stored)] = SQL.run(
                    alias, "virtual_column", table=member.oid, column=column.number
                )
                self.forms.append(expression)
                self.virtual.setdefault(table, {})[name] = stored
                names += stored


def changed_since(then: Stamps, now: Stamps) -> bool:
    return any(
        all(old != new for old, new in zip(then[name], stamp, strict=True))
        for name, stamp in now.items()
        if name in then
    )


def schema_of(plan: Plan) -> Schema:
    flat = plan.model._meta.db_table
    needed = {
        table: {column for each in captures for column in each.columns}
        for table, captures in plan.captures.items()
    }
    needed[flat] = {*plan.flat.key_columns, *map(column_of, plan.columns)}
    tables = {table_name(table): table for table in needed}
    found = [Member(*row) for row in SQL.run(plan.alias, "members", tables=tables)]
    columns: dict[int, dict[str, Column]] = {each.oid: {} for each in found if each.is_named}
    for oid, name, *described in SQL.run(plan.alias, "columns", tables=map(str, columns)):
        columns[oid][name] = Column(*described)
    [(home, unlogged, bodies)] = SQL.run(
        plan.alias, "surroundings", functions=plan.selection.functions
    )
    schema = Schema(forms=[bodies], refusals=[refusals.unlogged(name) for name in unlogged])
    # A subscriber that receives the flat table too has no work to do.
    is_copy = any(each.subscribed for each in found if tables[each.family] == flat)
    for member in found:
        table = tables[member.family]
        schema.members.setdefault(table, []).append(member.name)
        schema.stamps[f"{home}.{member.name}"] = [f"{member.oid}.{member.renamed_by}"]
        if refusal := refusal_of(member, is_copy):
            schema.refusals.append(blamed(refusal, plan, table))
        if member.is_named:
            schema.note_columns(plan.alias, table, member, columns[member.oid], needed[table])
            if member.kind == "p":
                schema.partitioned[member.name] = schema.members[table]
    schema.missing += [table for table in needed if table not in schema.members]
    for table, virtual in schema.virtual.items():
        joined = {column for each in plan.captures.get(table, ()) for column in each.key_columns}
        for column in sorted(joined & virtual.keys()):
            schema.refusals.append(blamed(refusals.virtual_key(column), plan, table))
    named = [plan.source._meta.db_table, flat]
    if other := SQL.value(plan.alias, "other_tenant", tables=named, flat=flat):
        schema.refusals.append(refusals.tenants(f"has a second copy in the schema {other}"))
    return schema


def refusal_of(member: Member, is_copy: bool) -> Untrackable | None:
    if member.kind not in "rp":
        return refusals.not_a_table(member.name, member.kind)
    if member.unlogged:
        return refusals.unlogged(member.name)
    if member.subscribed and not is_copy:
        return refusals.subscribed(member.name)
    if member.hides_rows and member.is_named:
        return refusals.forced_policy(member.name)
    return None


def blamed(refusal: Untrackable, plan: Plan, table: str) -> Untrackable:
    readers = (each.read_by for each in plan.selection.relations if each.table == table)
    refusal.column = next(readers, "")
    return refusal
