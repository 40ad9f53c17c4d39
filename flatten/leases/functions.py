"""Running the host's functions in this process, with or without a time limit."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from inspect import isawaitable
from typing import Any

from django.db import NotSupportedError, connections
from django.db.backends.signals import connection_created

from flatten import signals
from flatten.conf import setting
from flatten.drain.retry import Failed
from flatten.plan.targets import Step, Target
from flatten.sql import threads

Rows = list[tuple[Any, ...]]
Runner = Callable[[Target, int, Rows], list[Any]]  # As `untimed`, below. It raises only `Failed`.

in_call: ContextVar[bool] = ContextVar("in_call", default=False)
loops: dict[int, Future[asyncio.AbstractEventLoop]] = {}  # By process, as a fork copies no thread.


class QueryRefused(NotSupportedError):
    pass


class TimedOut(BaseException):
    """No Exception, so that a function which retries on errors does not take it for one."""


def untimed(target: Target, column: int, rows: Rows) -> list[Any]:
    """`rows` hold each row's inputs, or for a signal its key and whether it exists."""
    try:
        return send(target, rows) if target.step == Step.SIGNALS else call(target, column, rows)
    except (Exception, SystemExit) as error:
        raise Failed.of(error, is_own=isinstance(error, QueryRefused)) from error


def timed(target: Target, column: int, rows: Rows) -> list[Any]:
    try:
        with time_limit(setting("STATEMENT_TIMEOUT")):
            return untimed(target, column, rows)
    except TimedOut as error:
        raise timeout(Failed.of(error).traceback) from error


def timeout(traceback: str = "") -> Failed:
    summary = f"It did not return within STATEMENT_TIMEOUT, {setting('STATEMENT_TIMEOUT')} s."
    return Failed(summary, traceback, is_disruptive=True)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Python can interrupt only a greenlet or the main thread."""

    def interrupt(*_: object) -> None:
        raise TimedOut

    if gevent_monkey():
        with sys.modules["gevent"].Timeout(seconds, TimedOut):
            yield
    elif threading.current_thread() is threading.main_thread():
        previous = signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)
    else:
        yield


def send(target: Target, rows: Rows) -> list[Any]:
    answers = signals.rows_changed.send_robust(
        target.plan.model,
        written=[pk for pk, exists in rows if exists],
        deleted=[pk for pk, exists in rows if not exists],
    )
    for _, answer in answers:
        if isinstance(answer, Exception):
            raise answer
    return [None] * len(rows)


def call(target: Target, column: int, rows: Rows) -> list[Any]:
    assert target.plan.calls
    declared = target.plan.calls.columns[column].call
    arguments = map(list, zip(*rows, strict=True)) if declared.batch else rows[0]
    with refusing_queries():
        result = declared.function(*arguments)
        result = awaited(result) if isawaitable(result) else result
        values = list(result) if declared.batch else [result]
    if len(values) != len(rows):
        raise ValueError(f"The function returned {len(values)} values for {len(rows)} rows.")
    return values


def awaited(result: Any) -> Any:
    loop = event_loop()
    future = asyncio.run_coroutine_threadsafe(result, loop)
    try:
        return future.result()
    except TimedOut:
        answered = threading.Event()
        loop.call_soon_threadsafe(answered.set)
        if not answered.wait(1):  # The function blocks its loop, so later calls need another.
            loops.pop(os.getpid(), None)
        raise
    finally:
        future.cancel()


def event_loop() -> asyncio.AbstractEventLoop:
    """One for the process's whole life, so that calls can share a client and its connections."""

    def run() -> None:
        loop = asyncio.new_event_loop()
        made.set_result(loop)
        loop.run_forever()

    made: Future[asyncio.AbstractEventLoop] = Future()
    if (own := loops.setdefault(os.getpid(), made)) is made:
        if monkey := gevent_monkey():
            # In a greenlet, it would make Django refuse the queries of all the others.
            monkey.get_original("_thread", "start_new_thread")(run, ())
        else:
            threads.start("async", run)
    return own.result()


def gevent_monkey() -> Any:
    """That module, if it has patched this process."""
    monkey = sys.modules.get("gevent.monkey")
    return monkey if monkey and monkey.is_module_patched("socket") else None


@contextmanager
def refusing_queries() -> Iterator[None]:
    with ExitStack() as guards:
        guards.callback(in_call.reset, in_call.set(True))
        for connection in connections.all():
            guards.enter_context(connection.execute_wrapper(refuse_query))
        yield


def refuse_query(execute: Callable[..., Any], *arguments: Any) -> Any:
    if in_call.get():
        raise QueryRefused(
            "A function in Call() may not query the database, as changes to what it reads would "
            "go unseen. Pass what it needs as inputs."
        )
    return execute(*arguments)


def guard_other_thread(connection: Any, **kwargs: Any) -> None:
    """An async function queries from a thread that has a connection of its own."""
    if in_call.get() and refuse_query not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, refuse_query)


connection_created.connect(guard_other_thread)
