"""The application on one database: the Procfile's processes, and a client that uses its ORM."""

import io
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import ParamSpec, Self, TypeVar

import django
from django.core.management import call_command

from benchmarks.database import Database, wait_until
from devenv import ROOT, procfile
from devenv.process import Process
from devenv.server import HOST, free_port

P = ParamSpec("P")
T = TypeVar("T")


class Site:
    def __init__(
        self, database: Database, broker: str, baseline: str, logs: Path, **extra: str
    ) -> None:
        logs.mkdir()
        self.database = database
        self.logs = (logs / f"{number}.log" for number in count())
        package = "benchmarks.baselines" if baseline else "config"
        # Nothing else is inherited, so every setting has its default.
        self.environment = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'bin'}",
            "PYTHONUNBUFFERED": "1",
            "DJANGO_SETTINGS_MODULE": f"{package}.settings",
            "BASELINE": baseline,
            "DATABASE_URL": database.url,
            "REDIS_URL": broker,
            "SECRET_KEY": os.urandom(32).hex(),
            "HTTPS": "0",
            **extra,
        }
        self.client = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _start, (self.environment, next(self.logs))
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        self.client.shutdown(wait=not error, cancel_futures=True)

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function in the client: a lasting process with this site's settings."""
        return self.client.submit(function, *args, **kwargs).result()

    def manage(self, *arguments: str) -> None:
        self.call(_manage, *arguments)

    @contextmanager
    def process(self, command: list[str], ready: str = "", **extra: str) -> Iterator[Process]:
        """Enters once the process has printed `ready`."""
        log = next(self.logs)
        with log.open("wb") as file:
            environment = self.environment | extra
            process = Process(command, cwd=ROOT, env=environment, stdout=file, stderr=file)

        def is_ready() -> bool:
            if ready not in log.read_text() and process.poll() is not None:
                raise SystemExit(f"{' '.join(command)} ended:\n{log.read_text()}")
            return ready in log.read_text()

        try:
            wait_until(command[0], is_ready, 120)
            yield process
        finally:
            process.stop()

    @contextmanager
    def worker(self) -> Iterator[Process]:
        """The Procfile's Celery worker: two pool processes, and the sweep in the main one."""
        with self.process(procfile.command("worker"), " ready.") as process:
            yield process

    @contextmanager
    def single_worker(self) -> Iterator[Process]:
        """One process on one connection. It gets no wake-ups, so it looks every 20 ms."""
        command = ["python", "manage.py", "flatten", "work"]
        with self.process(command, "Working on", FLATTEN_SWEEP_INTERVAL="0.02") as process:
            yield process

    @contextmanager
    def web(self) -> Iterator[int]:
        """The Procfile's gunicorn. Gives its port."""
        port = free_port()
        options = f"--bind {HOST}:{port}"
        with self.process(procfile.command("web"), "Booting worker", GUNICORN_CMD_ARGS=options):
            yield port


def _start(environment: dict[str, str], log: Path) -> None:
    os.environ.clear()
    os.environ.update(environment)
    sys.stderr = log.open("w", buffering=1)
    django.setup()


def _manage(*arguments: str) -> None:
    call_command(*arguments, stdout=io.StringIO())
