"""Computing a table's Python columns, and storing the results that are still wanted."""

import operator
import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from inspect import iscoroutinefunction
from itertools import groupby
from typing import Any, NoReturn, TypeVar

from asgiref.sync import async_to_sync
from django.db import DatabaseError, NotSupportedError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from flatten.conf import setting
from flatten.drain import blame, retry, rows
from flatten.drain.batch import split
from flatten.drain.rows import Writes
from flatten.errands.errand import Errand, Failed, Task, in_python
from flatten.plan.calls import CallColumn
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks, execute
from flatten.sql.errors import Postponed, sqlstate
from flatten.sql.quoting import array, unsized
from flatten.sql.transactions import savepoint

SQL = Blocks(__file__)

ROWS_PER_BATCH = 100  # For a function that takes lists.
WRONG_TYPE = ("42804", "42846", "42P18")
Item = TypeVar("Item")


def refuse_query(*args: Any, **kwargs: Any) -> NoReturn:
    raise NotSupportedError(
        "A function in Call() may not query the database, as changes to what it reads would go "
        "unseen. Pass what it needs as inputs."
    )


class Calls(Errand):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        assert target.plan.calls
        self.sql = target.plan.calls
        functions = [column.call.function for column in self.sql.columns]
        self.functions = [async_to_sync(f) if iscoroutinefunction(f) else f for f in functions]
        if any(column.call.batch for column in self.sql.columns):
            self.size = min(ROWS_PER_BATCH, setting("BATCH_SIZE"))

    def pieces(self, keys: list[str], *, even_fresh: bool = False) -> list[list[Task]]:
        """A key whose inputs cannot be read has a change pending, which fails in its own step."""
        found: list[Any] = []
        narrowed(keys, lambda some: found.extend(self.read(some, even_fresh)), self.target.alias)
        batches, singles, place = [], [], 1
        for number, column in enumerate(self.sql.columns):
            convert = [in_python(field, self.target.alias) for field in column.inputs.values()]
            tasks = [
                Task(
                    row[0], tuple(map(operator.call, convert, row[place + 1 :])), number, row[place]
                )
                for row in found
                if row[place]
            ]
            place += 1 + len(convert)
            batches += [tasks] * bool(tasks and column.call.batch)
            singles += [[task] for task in tasks if not column.call.batch]
        # A column that ends its process must not always keep another from its turn.
        first = random.randrange(len(self.sql.columns))
        singles.sort(key=lambda piece: (piece[0].key, piece[0].column != first))
        return random.sample(batches, len(batches)) + singles

    def read(self, keys: list[str], even_fresh: bool) -> list[Any]:
        columns = [
            part
            for number, column in enumerate(self.sql.columns)
            for part in ("'any'" if even_fresh else f"r{number}", *column.inputs)
        ]
        key, listed = self.target.key, self.target.key.listed(array(keys))
        found = SQL.render(
            "any_inputs",
            wanted=listed,
            inputs=self.sql.inputs,
            same=key.same("every_row", "wanted"),
        )
        return SQL.run(
            self.target.alias,
            "read_inputs",
            text=key.text("found"),
            columns=", ".join(columns),
            found=found if even_fresh else self.sql.stale(listed),
        )

    def prepare_process(self) -> None:
        super().prepare_process()
        BaseDatabaseWrapper.connect = refuse_query  # type: ignore[method-assign]  # In any thread.

    def perform(self, tasks: list[Task]) -> list[Any]:
        if self.has_own_process:
            return self.called(tasks)
        with ExitStack() as guards:
            for connection in connections.all():
                guards.enter_context(connection.execute_wrapper(refuse_query))
            return self.called(tasks)

    def called(self, tasks: list[Task]) -> list[Any]:
        function = self.functions[tasks[0].column]
        if not self.sql.columns[tasks[0].column].call.batch:
            return [function(*tasks[0].arguments)]
        values = list(function(*map(list, zip(*(task.arguments for task in tasks), strict=True))))
        if len(values) != len(tasks):
            raise ValueError(f"The function returned {len(values)} values for {len(tasks)} rows.")
        return values

    def store(self, done: list[tuple[Task, Any]], failed: dict[str, Exception]) -> Writes:
        changed: set[str] = set()
        done = sorted(done, key=lambda result: result[0].column)
        for number, results in groupby(done, key=lambda result: result[0].column):
            column = self.sql.columns[number]

            def write(some: list[tuple[Task, Any]], column: CallColumn = column) -> None:
                changed.update(self.write(column, some))

            for (task, _), error in narrowed(list(results), write, self.target.alias):
                failed[task.key] = misfit(column, error)
        heard = changed and rows.is_heard(self.target.plan.flat_target)
        return Writes(len(changed), {Step.SIGNALS: changed} if heard else {})

    def write(self, column: CallColumn, results: list[tuple[Task, Any]]) -> list[str]:
        """Returns the keys whose value changed. The caller holds their locks."""
        connection: Any = connections[self.target.alias]
        key, flat, field = self.target.key, self.sql.flat, column.field
        values = []
        for task, value in results:
            # As NumPy's arrays and numbers have, which is what embeddings come as.
            value = value.tolist() if hasattr(value, "tolist") else value
            values += [task.key, task.request, field.get_db_prep_save(value, connection)]
        lines = [f"(%s, %s, (%s)::{unsized(field.db_type(connection))})"] * len(results)
        statement = SQL.render(
            "store_results",
            results=connection.ops.compose_sql(", ".join(lines), values),
            parsed=key.selected(key.parsed("key")),
            inputs=self.sql.inputs,
            is_input=key.same("every_row", "wanted"),
            request=column.request("every_row"),
            flat=flat.table,
            column=column.column,
            is_flat_row=key.same("flat", "wanted", flat.key_columns),
            receipt=column.receipt("wanted.request", "flat"),
            receipts=self.sql.receipts.table,
            key=", ".join(key.names),
            wanted_key=", ".join(key.values("wanted")),
            name=field.name,
        )
        return [key for (key,) in execute(self.target.alias, "store_results", statement)]

    def witness(self) -> list[list[Task]]:
        """A row that has been computed before, if there is one, and else one that is waiting."""
        target = self.target
        page = target.key.page([target.stored], "NULL", blame.CANDIDATES)
        known = blame.candidates(target, page, [])
        stale = {task.key for piece in self.pieces(known) for task in piece}
        if not (keys := [key for key in known if key not in stale]):
            where = {"label": target.label, "step": target.step}
            keys = [key for (key,) in SQL.run(target.alias, "some_waiting", **where)]
        return self.pieces(blame.sample(keys)[:1], even_fresh=True)


def misfit(column: CallColumn, error: Exception) -> Failed:
    failed = Failed.of(error)
    cause = retry.describe(error) if sqlstate(error) else failed.summary
    return Failed(
        f"The result does not fit the column '{column.field.name}': {cause}", failed.traceback
    )


def narrowed(
    items: list[Item], work: Callable[[list[Item]], None], alias: str
) -> list[tuple[Item, Exception]]:
    """Do `work` for as many of `items` as allow it. Returns the others, with their errors."""
    started = time.monotonic()
    try:
        if items:
            with savepoint(alias):
                work(items)
        return []
    except Postponed:
        raise
    except Exception as error:
        if isinstance(error, DatabaseError) and not is_about_value(
            error, time.monotonic() - started
        ):
            raise
        if len(items) == 1:
            return [(items[0], error)]
    return [found for piece in split(items) for found in narrowed(piece, work, alias)]


def is_about_value(error: DatabaseError, seconds: float) -> bool:
    return blame.is_about_data(error, seconds) or sqlstate(error) in WRONG_TYPE
