"""A schema's named statements, and a site on a fresh copy of its data."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.baselines import handwritten
from benchmarks.database import Database
from benchmarks.lab import Lab
from benchmarks.results import expect
from benchmarks.site import Site
from devenv import ROOT


def statements(file: Path) -> dict[str, str]:
    blocks = re.findall(r"-- name: (\w+)\n(.*?)(?=\n-- name: |\Z)", file.read_text("utf-8"), re.S)
    return {name: sql.strip() for name, sql in blocks}


class Schema:
    """`app` is a package with a models.py and a schema.sql. Its `load` statement makes the data."""

    def __init__(self, app: str) -> None:
        self.app, self.folder = app, ROOT.joinpath(*app.split("."))
        self.sql = statements(self.folder / "schema.sql")

    def load(self, database: Database, size: int) -> None:
        database.run(self.sql["load"].format(size=size))

    def on(self, lab: Lab, database: Database) -> Site:
        settings = "benchmarks.schemas.settings"
        return lab.on(database, DJANGO_SETTINGS_MODULE=settings, SCHEMA=self.app)

    @contextmanager
    def site(
        self, lab: Lab, size: int, prepare: Callable[[Database], object] | None = None
    ) -> Iterator[Site]:
        """Its flat tables wait for their first build. `prepare` runs before there are triggers."""
        with lab.database(self.seed(lab, size)) as database, self.on(lab, database) as site:
            if prepare:
                prepare(database)
            site.manage("migrate")
            database.run(handwritten.SETTINGS)
            yield site
            expect("rows that failed", database.run("SELECT * FROM flatten_failure LIMIT 3"), [])

    def seed(self, lab: Lab, size: int) -> str:
        files = sorted([*self.folder.glob("*.sql"), *self.folder.rglob("*.py")])
        version = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]
        prefix = f"seed_{lab.version}_{self.folder.name}_{size}_"
        if (name := prefix + version) in lab.databases():
            return name
        for outdated in [each for each in lab.databases() if each.startswith(prefix)]:
            lab.cluster.run(f"DROP DATABASE {outdated}")
        print(f"==> Loading {self.folder.name}, at a size of {size:,}", file=sys.stderr)
        with lab.database() as database:
            with self.on(lab, database) as site:
                site.manage("migrate", "--run-syncdb")
                site.manage("flatten", "uninstall")
            database.run("SET session_replication_role = replica")  # No foreign key checks.
            self.load(database, size)
            database.run("VACUUM (FREEZE, ANALYZE)")
            database.close()
            lab.cluster.run(f"ALTER DATABASE {database.name} RENAME TO {name}")
        return name


def expect_same_rows(database: Database, stored: str, wanted: str) -> None:
    wrong = f"""
        WITH stored AS ({stored}), wanted AS ({wanted})
        (SELECT 'extra', * FROM (TABLE stored EXCEPT ALL TABLE wanted) AS extra LIMIT 3) UNION ALL
        (SELECT 'missing', * FROM (TABLE wanted EXCEPT ALL TABLE stored) AS missing LIMIT 3)
    """
    expect(f"rows that differ in {stored}", database.run(wrong), [])
