"""The application's only threads, which read a file beside other work."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

T = TypeVar("T")


def in_background(read: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not keep the process from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(read())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="import-reader", daemon=True).start()
    return future


class OneAhead(Generic[T]):
    """Items of which the next can be prepared on a thread. The first is prepared at once, here."""

    def __init__(self, items: Iterator[T]) -> None:
        self.items = items
        self.first = next(items, None)
        self.following: Future[T | None] | None = None

    def __iter__(self) -> Iterator[T]:
        item, self.first = self.first, None
        while item is not None:
            yield item
            item, self.following = self.prepare().result(), None

    def prepare(self) -> Future[T | None]:
        if not self.following:
            self.following = in_background(lambda: next(self.items, None))
        return self.following

    def wait(self) -> None:
        """Until no thread is at work, so that what it reads can be closed."""
        if self.following:
            wait([self.following])
