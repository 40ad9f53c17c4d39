"""What bin/dev, bin/test and the tests need of the machine: a virtualenv, programs and servers.

It runs before anything is installed, so all but `samples` import only the standard library.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class SetupError(Exception):
    """Something that the person at the terminal has to put right."""


def say(message: str) -> None:
    print(f"==> {message}", flush=True)


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keeps two runs in one checkout from installing the same thing at once."""
    with open(path) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
