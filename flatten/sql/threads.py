"""The one place where the engine starts a thread."""

import threading
from collections.abc import Callable

from django.db import connections


def start(job: str, work: Callable[[], object]) -> threading.Thread:
    """The thread never keeps its process alive, and closes its connections when it ends."""

    def run() -> None:
        try:
            work()
        finally:
            connections.close_all()

    thread = threading.Thread(target=run, name=f"flatten-{job}", daemon=True)
    thread.start()
    return thread
