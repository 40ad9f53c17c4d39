"""Finds `date.today()` and its like in a definition.

What they give looks like any fixed date or number, so the value tells nothing. A definition that
is a function is run and watched. One that was evaluated on import is read in its source.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import date
from types import FrameType
from typing import Any

from django.utils import timezone

from flatten.plan import refusals
from flatten.plan.call import call_of
from flatten.plan.origin import origin_of
from flatten.plan.orm import clock_words
from flatten.plan.orm.generic import content_types_by_name
from flatten.plan.written import Caller, Source, behind, is_a

METHODS = ("today", "now", "utcnow")
DATE_PARTS = ("date", "year", "month", "day")
CLOCK = re.compile(r"(\w+\.)*(date|datetime|timezone|arrow|pendulum)\.(today|now|utcnow)")
UNLESS_GIVEN_A_TIME = re.compile(r"(\w+\.)*(localdate|localtime)")


def refuse(model: Any) -> None:
    origin = origin_of(model)
    assert origin
    parts = {"where=": (origin.where, origin.callers, None)}
    if origin.each is not None:  # The source code of the two is one call's.
        parts = {"where= or each=": parts["where="], "each=": (origin.each, (), None)}
    for field in model._meta.concrete_fields:
        if hasattr(field, "flatten_expression"):
            part = field.flatten_expression, field.flatten_callers, field
            parts[f"Column '{field.name}'"] = part
    for column, (expression, callers, field) in parts.items():
        try:
            refuse_part(expression, callers, field)
        except refusals.Untrackable as refusal:
            refusal.column = column
            raise


def refuse_part(expression: Any, callers: Sequence[Caller], field: Any) -> None:
    for clock in [*in_source(callers, dates_only=bool(call_of(field))), *when_run(expression)]:
        raise refusals.stopped_clock(f"{clock}()")
    with content_types_by_name():
        clock_words.refuse_in_column(expression() if callable(expression) else expression, field)


def in_source(callers: Sequence[Caller], *, dates_only: bool) -> Iterator[str]:
    """The function of a `Call` may well need the time, as to sign a request."""
    for source, node in behind(callers):
        if isinstance(node, ast.Call) and reads_clock(source, node):
            clock, taken = ast.unparse(node.func), getattr(source.parents[node], "attr", "")
            if not dates_only or clock.endswith(("today", "localdate")) or taken in DATE_PARTS:
                yield clock


def reads_clock(source: Source, call: ast.Call) -> bool:
    function, text = source.value_of(call.func), ast.unparse(call.func)
    owner = source.value_of(getattr(call.func, "value", None))
    if (
        function is timezone.localdate
        or function is timezone.localtime
        or UNLESS_GIVEN_A_TIME.fullmatch(text)
    ):
        return not call.args and all(each.arg != "value" for each in call.keywords)
    is_method = is_date_class(owner) and text.rpartition(".")[2] in METHODS
    return is_method or function is timezone.now or bool(CLOCK.fullmatch(text))


def is_date_class(value: Any) -> bool:
    return is_a(value, type) and issubclass(value, date)


def when_run(expression: Any) -> list[str]:
    """Sees into managers and other methods, which reading cannot follow."""
    found: list[str] = []

    def watch(frame: FrameType, event: str, called: Any) -> None:
        is_method = event == "c_call" and called.__name__ in METHODS
        if is_method and is_date_class(called.__self__) and not is_importing(frame):
            djangos = frame.f_globals is vars(timezone)
            found.append("timezone.now" if djangos else called.__qualname__)

    def is_importing(frame: FrameType | None) -> bool:
        while frame and frame.f_code is not when_run.__code__:
            if frame.f_code.co_name == "<module>":
                return True
            frame = frame.f_back
        return False

    if callable(expression) and not sys.getprofile():  # A profiler could not be put back.
        with content_types_by_name():
            sys.setprofile(watch)
            try:
                expression()
            finally:
                sys.setprofile(None)
    return found
