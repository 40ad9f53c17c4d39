"""The private servers, and a fresh copy of the made-up reports for each measure."""

import fcntl
import hashlib
import os
import platform
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from typing import Any, Self

from benchmarks.baselines import handwritten
from benchmarks.database import Database
from benchmarks.results import STATE
from benchmarks.site import Site
from devenv import ROOT, SetupError
from devenv.postgres import Postgres
from devenv.redis import Redis

QUICK = 100_000
LOGS = STATE / "logs"
DATA = ROOT / "benchmarks" / "pages.sql"
# All else is PostgreSQL's default, so fsync, synchronous_commit and autovacuum are on.
SETTINGS = {"shared_buffers": "1GB", "max_wal_size": "8GB"}


def load(run: Callable[..., list[Any]], size: int) -> None:
    """One team with so many reports, and their flat rows."""
    [(team,)] = run("INSERT INTO reports_team (name, slug) VALUES ('Bench', 'bench') RETURNING id")
    run(DATA.read_text("utf-8"), {"team": team, "reports": size, "member": None})
    run(handwritten.insert())


def other_tables(database: Database) -> list[str]:
    found = database.run("SELECT label FROM flatten_table WHERE label <> 'reports.FlatReport'")
    return [label for (label,) in found]


class Lab:
    def __init__(self, postgres: Postgres, redis: Redis, size: int, soak_seconds: int) -> None:
        self.postgres, self.redis = postgres, redis
        self.size, self.soak_seconds = size, soak_seconds
        self.cluster = Database(postgres.url)
        self.numbers = count()
        inputs = [DATA, handwritten.FILE, *sorted(ROOT.glob("[fr]*/migrations/*.py"))]
        self.version = hashlib.sha256(b"".join(p.read_bytes() for p in inputs)).hexdigest()[:12]
        for name in self.databases():
            if name != "postgres" and not name.startswith(f"seed_{self.version}_"):
                self.cluster.run(f"DROP DATABASE {name}")

    @classmethod
    @contextmanager
    def open(cls, size: int, soak_seconds: int) -> Iterator[Self]:
        STATE.mkdir(mode=0o700, exist_ok=True)
        with ExitStack() as stack:
            lock = stack.enter_context((STATE / "lock").open("w"))
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise SetupError("bin/bench is already running in this checkout.") from None
            shutil.rmtree(LOGS, ignore_errors=True)
            LOGS.mkdir()
            postgres = stack.enter_context(Postgres(STATE / "postgres", **SETTINGS))
            redis = stack.enter_context(Redis(STATE / "redis", databases="1024"))
            yield cls(postgres, redis, size, soak_seconds)

    @property
    def description(self) -> str:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
        changed = ", ".join(f"{name} = {value}" for name, value in SETTINGS.items())
        return (
            f"{os.cpu_count()} cores ({platform.machine()}) and {memory:.0f} GB, shared by clients "
            f"and servers. Python {platform.python_version()}. PostgreSQL "
            f"{self.cluster.value('SHOW server_version').split()[0]} with {changed}, and "
            f"otherwise its defaults (fsync {self.cluster.value('SHOW fsync')})."
        )

    def databases(self) -> list[str]:
        found = self.cluster.run("SELECT datname FROM pg_database WHERE NOT datistemplate")
        return [name for (name,) in found]

    @contextmanager
    def database(self, template: str = "template1") -> Iterator[Database]:
        name = f"copy_{next(self.numbers)}"
        strategy = "STRATEGY FILE_COPY" if self.cluster.connection.server_version >= 150000 else ""
        self.cluster.run(f"CREATE DATABASE {name} TEMPLATE {template} {strategy}")
        with closing(Database(f"{self.postgres.url.rpartition('/')[0]}/{name}")) as database:
            yield database
        self.cluster.run(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")

    def on(self, database: Database, baseline: str = "", **environment: str) -> Site:
        """The application on a database: as shipped, or as one of `baselines.apps`."""
        number = next(self.numbers)
        broker = f"{self.redis.url.rpartition('/')[0]}/{number}"
        return Site(database, broker, baseline, LOGS / f"site-{number}", **environment)

    @contextmanager
    def readers(self, tables: int) -> Iterator[Site]:
        """A site with no reports, and so many flat tables over the models in `readers`."""
        environment = {
            "DJANGO_SETTINGS_MODULE": "benchmarks.readers.settings",
            "READERS": str(tables),
        }
        with self.database(self.seed(0)) as database, self.on(database, **environment) as site:
            site.manage("migrate", "--run-syncdb")
            yield site

    @contextmanager
    def site(self, baseline: str = "", size: int = 0, *, alone: bool = False) -> Iterator[Site]:
        """A site with the keys 1 to `size` and a right flat table. A baseline has no triggers.

        The other tables start empty. `alone` leaves them out, as the baselines do.
        """
        with (
            self.database(self.seed(size or self.size)) as database,
            self.on(database, baseline) as site,
        ):
            if not baseline:
                site.manage("migrate")
                if alone:
                    site.manage("flatten", "uninstall", *other_tables(database))
                database.run("TRUNCATE flatten_outbox")  # The first build, which the seed has.
            # A seed may be days old, and the daily verify must not fall into a measure.
            database.run("UPDATE flatten_verification SET started_at = now()")
            database.warm()
            yield site

    def seed(self, size: int) -> str:
        """The name of a template database, which is loaded the first time."""
        name = f"seed_{self.version}_{size}"
        if name in self.databases():
            return name
        print(f"==> Loading {size:,} reports", file=sys.stderr)
        with self.database() as database:
            with self.on(database) as site:
                site.manage("migrate")
                site.manage("flatten", "uninstall")
            database.run("SET session_replication_role = replica")  # No foreign key checks.
            database.run(handwritten.SETTINGS)
            load(database.run, size)
            database.run("VACUUM (FREEZE, ANALYZE)")
            database.close()
            self.cluster.run(f"ALTER DATABASE {database.name} RENAME TO {name}")
        return name
