"""Stopping promptly, even in the middle of a long statement."""

import mmap
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flatten.sql import threads


class Flag:
    """One byte that a Celery worker shares with the pool processes that it forks."""

    def __init__(self) -> None:
        self.memory = mmap.mmap(-1, 1)

    def renew(self) -> None:
        """Stop sharing it with the process that this one was forked from."""
        self.memory = mmap.mmap(-1, 1)

    def set(self) -> None:
        self.memory[0] = 1

    def is_set(self) -> bool:
        return bool(self.memory[0])


stopping = Flag()


@contextmanager
def interruptible(connections: list[Any]) -> Iterator[None]:
    """Cancel the block's statements once the process is told to stop. Their batch rolls back."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)

    def watch() -> None:
        signalled = False
        with reader:
            reader.settimeout(0.25)
            while True:
                with suppress(TimeoutError):
                    if not (numbers := reader.recv(64)):
                        return
                    signalled |= signal.SIGTERM in numbers or signal.SIGINT in numbers
                for connection in connections if signalled or stopping.is_set() else ():
                    with suppress(Exception):  # It may be closed, or closing.
                        connection.connection.cancel()

    threads.start("stopping", watch)
    # Python runs no signal handler while the main thread is in a statement, so none could set
    # the flag. It does write each signal's number to this socket.
    in_main = threading.current_thread() is threading.main_thread()
    previous = signal.set_wakeup_fd(writer.fileno()) if in_main else None
    try:
        yield
    finally:
        if previous is not None:
            signal.set_wakeup_fd(previous)
        writer.close()
