"""Computing a table's Python columns, and storing the results that are still wanted."""

import operator
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db import DatabaseError, connections

from flatten.drain import retry
from flatten.drain.guard import guarded
from flatten.drain.refresh import failure_of
from flatten.drain.retry import Failed
from flatten.drain.trial import Trial, in_pieces, split
from flatten.leases.functions import Runner
from flatten.leases.lease import BATCH_ROWS
from flatten.leases.values import in_python
from flatten.plan.calls import CallSql
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks, execute
from flatten.sql.errors import Postponed, sqlstate
from flatten.sql.quoting import array, unsized
from flatten.sql.transactions import savepoint

SQL = Blocks(__file__)

WRONG_TYPE = ("42804", "42846", "42P18")


class Request(NamedTuple):
    digest: str  # Of the function and these inputs.
    inputs: tuple[Any, ...]


def calls_for(target: Target, keys: list[str], runner: Runner) -> list["Calls"]:
    """A trial for each column that is stale for any key, as each may have an outage of its own."""
    columns = enumerate(requests(target, keys))
    return [Calls(target, number, wanted, runner) for number, wanted in columns if wanted]


def sql_of(target: Target) -> CallSql:
    assert target.plan.calls
    return target.plan.calls


def requests(
    target: Target, keys: list[str], *, even_fresh: bool = False
) -> list[dict[str, Request]]:
    """By column and key. Inputs that cannot be read have a change that fails in its own step."""
    sql, key, found = sql_of(target), target.key, list[Any]()
    columns = [
        part
        for number, column in enumerate(sql.columns)
        for part in ("'any'" if even_fresh else f"r{number}", *column.inputs)
    ]

    def read(some: list[str]) -> None:
        inputs = (sql.inputs_of if even_fresh else sql.stale)(key.listed(array(some)))
        parts = {"columns": ", ".join(columns), "found": inputs}
        found.extend(SQL.run(target.alias, "read_inputs", text=key.text("found"), **parts))

    with guarded(target.plan, even_paused=True):
        list(refused(keys, read, target.alias))
    by_column, place = [], 1
    for column in sql.columns:
        convert = [in_python(field, target.alias) for field in column.inputs.values()]
        by_column.append(
            {
                row[0]: Request(row[place], tuple(map(operator.call, convert, row[place + 1 :])))
                for row in found
                if row[place]
            }
        )
        place += 1 + len(convert)
    return by_column


class Calls(Trial):
    def __init__(
        self, target: Target, number: int, wanted: dict[str, Request], runner: Runner
    ) -> None:
        self.number, self.column = number, sql_of(target).columns[number]
        self.wanted, self.runner, self.results = wanted, runner, dict[str, Any]()
        size = BATCH_ROWS if self.column.call.batch else 1
        super().__init__(target, in_pieces(list(wanted), size))

    def attempt(self, keys: list[str]) -> bool:
        values = self.runner(self.target, self.number, [self.wanted[key].inputs for key in keys])
        self.results.update(zip(keys, values, strict=True))
        return True

    def rehearse(self, keys: list[str]) -> bool:
        wanted = requests(self.target, keys, even_fresh=True)[self.number].values()
        return bool(wanted and self.runner(self.target, self.number, [r.inputs for r in wanted]))

    def store(self) -> list[str]:
        """Under the table's lock. Returns the keys whose value changed."""
        changed: list[str] = []
        for key, error in refused(
            list(self.results), lambda some: changed.extend(self.write(some)), self.target.alias
        ):
            failed = Failed.of(error)
            cause = retry.describe(error) if sqlstate(error) else failed.summary
            summary = f"The result does not fit the column '{self.column.field.name}': {cause}"
            self.failed[key] = Failed(summary, failed.traceback)
            self.failed[key].__cause__ = error
        return changed

    def write(self, keys: list[str]) -> list[str]:
        connection: Any = connections[self.target.alias]
        sql, key, column = sql_of(self.target), self.target.key, self.column
        values = []
        for text in keys:
            value = self.results[text]
            # As NumPy's arrays and numbers have, which is what embeddings come as.
            value = value.tolist() if hasattr(value, "tolist") else value
            values += [
                text,
                self.wanted[text].digest,
                column.field.get_db_prep_save(value, connection),
            ]
        lines = [f"(%s, %s, (%s)::{unsized(column.field.db_type(connection))})"] * len(keys)
        statement = SQL.render(
            "store_results",
            results=connection.ops.compose_sql(", ".join(lines), values),
            parsed=key.from_text(),
            inputs=sql.inputs_of(key.listed(array(keys))),
            request=column.request("every_row"),
            flat=sql.flat.table,
            column=column.column,
            is_flat_row=key.same("flat", "wanted", sql.flat.key_columns),
            receipt=column.receipt("wanted.request", "flat"),
            receipts=sql.receipts.table,
            key=", ".join(key.names),
            wanted_key=", ".join(key.values("wanted")),
            name=column.field.name,
        )
        return [key for (key,) in execute(self.target.alias, "store_results", statement)]


def refused(
    keys: list[str], work: Callable[[list[str]], None], alias: str
) -> Iterator[tuple[str, Exception]]:
    """Do `work` for as many keys as their values allow. Yields the others, with their errors."""
    started = time.monotonic()
    try:
        if keys:
            with savepoint(alias):
                work(keys)
    except Postponed:
        raise
    except Exception as error:
        is_about_value = not isinstance(error, DatabaseError) or sqlstate(error) in WRONG_TYPE
        if isinstance(error, DatabaseError) and not (
            is_about_value or failure_of(error, started).is_own
        ):
            raise
        if len(keys) == 1:
            yield keys[0], error
        else:
            for piece in split(keys):
                yield from refused(piece, work, alias)
