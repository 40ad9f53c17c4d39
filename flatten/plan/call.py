"""`Call`: a column that a Python function computes."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from textwrap import dedent
from typing import Any, NoReturn

from flatten.sql.transactions import digest


class Call:
    """`function` gets the values of `inputs`, or with `batch` one list for each of them."""

    def __init__(
        self, function: Callable[..., Any], *inputs: Any, version: object = 1, batch: bool = False
    ) -> None:
        if not callable(function):
            raise TypeError(f"Call() takes a function first, not {function!r}.")
        if batch and not inputs:
            raise TypeError("Call(batch=True) needs an input, whose list says how many rows come.")
        self.function, self.inputs, self.batch = function, inputs, batch
        # Read now, as a deploy may replace the file while this process still runs the old code.
        self.fingerprint = digest(source_of(function), version)

    def resolve_expression(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Call() must be a whole column. Do the rest inside its function")


class InputOf(str):
    """The name of a column, standing for one of its inputs. No two are equal."""

    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__


@cache
def call_in(expression: Any) -> Call | None:
    with suppress(Exception):  # The compiler calls it again, and names the column.
        expression = expression()
    return expression if isinstance(expression, Call) else None


def call_of(field: Any) -> Call | None:
    expression = getattr(field, "flatten_expression", None)
    if callable(expression):
        return call_in(expression)
    return expression if isinstance(expression, Call) else None


def source_of(function: Any) -> object:
    if isinstance(function, partial):
        arguments = re.sub(" at 0x[0-9a-f]+", "", repr((function.args, function.keywords)))
        return source_of(function.func), arguments
    named = function if hasattr(function, "__qualname__") else type(function)
    try:
        return dedent(inspect.getsource(named))
    except (OSError, TypeError):  # It is built in, or was shipped without its source.
        return named.__qualname__
