"""Why a definition cannot be kept right, and how to fix it."""

import re
from dataclasses import dataclass, field


class Untrackable(Exception):
    """A definition whose value could change without a tracked write. System checks report it."""

    def __init__(self, code: str, reason: str, fix: str) -> None:
        super().__init__(code, reason, fix)
        self.code, self.reason, self.fix = code, reason, fix
        self.column = ""

    def __str__(self) -> str:
        return f"{self.message} {self.fix}"

    @property
    def message(self) -> str:
        return f"{self.column or 'The definition'} {self.reason}."


def unresolvable(error: Exception) -> Untrackable:
    return Untrackable(
        "E010",
        f"cannot be resolved: {str(error).rstrip('.')}",
        "Write an expression that annotate() would accept on the source model.",
    )


def rejected(error: str) -> Untrackable:
    return Untrackable(
        "E010",
        f"is rejected by the database: {error}",
        "Correct the expression, or give the column a type that its value can be cast to.",
    )


def volatile(name: str) -> Untrackable:
    fix = "Store the columns it starts from, and apply it when you read the flat table."
    if CLOCK.search(name):
        fix = f"If the date is enough, use Today() from flatten.models. Otherwise s{fix[1:]}"
    return Untrackable("E011", f"uses {name}, whose value changes without any write", fix)


def stopped_clock(what: str) -> Untrackable:
    return Untrackable(
        "E011",
        f"uses {what}, which keeps its value when the day changes",
        "Use Today() from flatten.models, which follows midnight: Today() - timedelta(days=30), "
        "or ExtractYear(Today()). For a fixed date, write date(2024, 1, 1).",
    )


def raw_sql(what: str) -> Untrackable:
    return Untrackable(
        "E012",
        f"uses {what}, which hides the tables and columns that it reads",
        "Use F(), Django's functions, aggregates or Subquery(), and pass columns as arguments.",
    )


def window(what: str = "has a window where none can be kept right") -> Untrackable:
    return Untrackable(
        "E013",
        what,
        "A Window() works in the columns and the `where` of a table with source(), outside any "
        "aggregate, subquery, template or other window. To use one over groups, or over another "
        "window, declare a second table whose source is the first.",
    )


def second_partition(first: str) -> Untrackable:
    return Untrackable(
        "E013",
        f"has a window with another partition_by than the one in {first[:1].lower()}{first[1:]}",
        "A table's windows share one partition_by. Put one of them in another table.",
    )


def unaggregated(relation: str) -> Untrackable:
    return Untrackable(
        "E014",
        f"follows the to-many relation '{relation}' with no aggregate",
        "Wrap it in an aggregate such as Count, Max or ArrayAgg, or use Exists().",
    )


def aggregate(reason: str) -> Untrackable:
    return Untrackable(
        "E015",
        f"has an aggregate that {reason}",
        "Aggregate along one to-many path, such as Sum('lines__price'); "
        "combine separate aggregates with arithmetic.",
    )


def ungrouped(what: str) -> Untrackable:
    return Untrackable(
        "E015",
        f"uses {what} beside an aggregate, though it may differ within a group",
        "Move it inside the aggregate, or add it as a column of its own to group by it.",
    )


def untied(reason: str, model: str = "") -> Untrackable:
    rebuild = f" Or pass rebuild_on=[{model}], so that any change to it refreshes every row."
    return Untrackable(
        "E016",
        f"has a subquery that {reason}",
        "Use Subquery() or Exists() on one queryset with filter(some_key=OuterRef('key')), "
        f"outside any OR or NOT.{rebuild if model else ''}",
    )


def unkeyed_join(relation: str) -> Untrackable:
    return Untrackable(
        "E017",
        f"follows '{relation}', which is not a join on one key",
        "Use a ForeignKey, or a Subquery() with filter(some_key=OuterRef('key')).",
    )


def generic_key(one: str, other: str) -> Untrackable:
    return Untrackable(
        "E017",
        f"follows a generic relation in which {one} cannot be matched with {other}",
        "Give both the same type, or make each an integer, a UUID or text.",
    )


def not_a_table(name: str, kind: str) -> Untrackable:
    kinds = {"v": "a view", "m": "a materialized view", "f": "a foreign table"}
    return Untrackable(
        "E018",
        f"reads {name}, {kinds[kind]}, where triggers cannot see every change",
        "Derive it from the ordinary tables behind it.",
    )


def impure_function(name: str) -> Untrackable:
    return Untrackable(
        "E019",
        f"calls {name}(), which may give another result for the same arguments",
        "Call a function that depends only on its arguments, and declare it IMMUTABLE.",
    )


def many_rows(name: str) -> Untrackable:
    return Untrackable(
        "E019",
        f"calls {name}(), which returns many rows",
        "For a row for each element, pass the array or a Series() as each= to source() or "
        "groups(), and use Element() in the column.",
    )


def unlogged(name: str) -> Untrackable:
    return Untrackable(
        "E020",
        f"depends on {name}, an unlogged table, which a crash of PostgreSQL empties unseen",
        f"Run this in dbshell: ALTER TABLE {name} SET LOGGED.",
    )


def subscribed(name: str) -> Untrackable:
    return Untrackable(
        "E021",
        f"reads {name}, which logical replication writes without firing triggers",
        "Keep the flat table on the publisher, and replicate it too.",
    )


def forced_policy(name: str) -> Untrackable:
    return Untrackable(
        "E022",
        f"depends on {name}, whose forced row-level security would hide rows from the workers",
        f"Run this in dbshell: ALTER TABLE {name} NO FORCE ROW LEVEL SECURITY. Or connect as a "
        "role with BYPASSRLS.",
    )


def tenants(reason: str) -> Untrackable:
    return Untrackable(
        "E023",
        f"{reason}, but workers keep only one schema right",
        "Keep the flat model and its sources in one shared schema, with a column for the tenant.",
    )


def translated(name: str, choices: list[str]) -> Untrackable:
    return Untrackable(
        "E024",
        f"reads '{name}', a translated field, which holds whichever language was saved last",
        f"Name one language's column: {' or '.join(map(repr, choices))}.",
    )


def each(reason: str, fix: str) -> Untrackable:
    return Untrackable("E025", reason, fix)


def no_element() -> Untrackable:
    return each(
        "uses Element(), where there is no element",
        "Pass each= to source() or groups(), and use Element() in the columns or in where=.",
    )


def virtual_key(column: str) -> Untrackable:
    return Untrackable(
        "E017",
        f"joins on '{column}', a virtual column, which triggers cannot read",
        "Store that column, with db_persist=True.",
    )


def filtered_relation() -> Untrackable:
    return Untrackable(
        "E010",
        "is a FilteredRelation, which names a join and has no value",
        "Put its condition in an aggregate's filter=, or in a Subquery().",
    )


STRING = re.compile(r"'(?:[^']|'')*'")
WORD = re.compile(r'(?:"([^"]+)"|(?<![%\w])([^\W\d]\w*))(\s*\()?')
VOLATILE = re.compile(
    r"now|today|tomorrow|yesterday|timeofday|random\w*|gen_random_\w+|uuid_generate_v[14]\w*"
    r"|uuidv[47]|(next|curr|last|set)val|current_\w+|localtime(stamp)?|session_user"
    r"|(clock|statement|transaction)_timestamp"
)
CLOCK = re.compile(r"now|day|tomorrow|date|time|age", re.IGNORECASE)
CLOCK_WORD = re.compile(r"\b(?:now|today|tomorrow|yesterday)\b", re.IGNORECASE)
CLOCK_TEXT = re.compile(rf"[\W\d]*{CLOCK_WORD.pattern}[\W\d]*", re.IGNORECASE)
READS_TABLES = re.compile(r"select|table|(query|table|schema|database)_to_xml\w*|ts_stat")


@dataclass
class HandWrittenSql:
    """The SQL that custom functions and templates contribute to one column."""

    functions: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)

    def add(self, text: str, arguments: int) -> None:
        for literal in STRING.findall(text):
            if CLOCK_TEXT.fullmatch(literal):
                raise volatile(literal)
        for quoted, bare, call in WORD.findall(STRING.sub(" ", text)):
            word = quoted or bare.lower()
            if VOLATILE.fullmatch(word) or (word == "age" and call and arguments == 1):
                raise volatile(word.upper())
            if READS_TABLES.fullmatch(word):
                raise raw_sql(f"{word.upper()} in a template")
            if word == "over":
                raise window()
            (self.functions if call else self.words).add(word)

    def refuse_columns(self, columns: set[str]) -> None:
        if named := self.words & columns:
            raise raw_sql(f"the column '{min(named)}' in a template")
