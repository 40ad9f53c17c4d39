"""The recipes for replicas, as written, on real servers."""

import re
import subprocess

import pytest

from devenv import ROOT
from devenv.postgres import THROW_AWAY, Postgres
from devenv.server import HOST, hand_over
from tests.package.host import USE
from tests.processes import wait_until

RECIPES = (ROOT / "docs/recipes.md").read_text()
ROUTER = """
DATABASES["copy"] = dict(DATABASES["default"], NAME={name!r}, PORT={port}, PASSWORD={password!r})
class Router:
    def db_for_read(self, model, **hints):
        return "copy" if model._meta.app_label == "sales" else None
DATABASE_ROUTERS = [Router()]
"""
ASK = """
from flatten.status import lag_seconds, staleness, table_status
found = staleness(FlatOrder)
assert found.reasons == table_status(FlatOrder).reasons
assert (found.lag_seconds > 0) == (lag_seconds(FlatOrder) > 0) == ("behind" in str(found.reasons))
print(found.reasons, staleness(FlatOrder, using="default").reasons)
"""


def blocks(title):
    section = RECIPES.split(f"\n## {title}\n")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)


def psql(server, script, database="shop", role=None):
    login = f"{role}:choose-one" if role else f"flatten:{server.password}"
    url = f"postgres://{login}@{HOST}:{server.port}/{database}"
    command = [server.bin / "psql", "-XAtq", "--set=ON_ERROR_STOP=1", url]
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def read_from(host, server, name):
    host.append(
        "shop/settings.py", ROUTER.format(name=name, port=server.port, password=server.password)
    )


def save_and_drain(host, amount):
    host.save_order(amount)
    host.run("python manage.py flatten drain")


class Standby(Postgres):
    def __init__(self, directory, primary):
        super().__init__(directory, **primary.settings)
        self.password = primary.password
        copy = [primary.bin / "pg_basebackup", "--dbname", primary.url, "--pgdata", self.data]
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        subprocess.run([*copy, *options], check=True)
        for path in [self.data, *self.data.rglob("*")]:
            hand_over(path)


def test_a_read_only_role_sees_the_table_and_its_status_on_a_streaming_replica(new_host, tmp_path):
    grant, query, answer = blocks("A read-only role on a streaming replica")
    host = new_host()
    host.run(USE)
    psql(host.postgres, grant)
    with Standby(tmp_path / "standby", host.postgres) as standby:

        def read(query):
            return psql(standby, query, role="dashboards")

        status = "SELECT behind, lag_seconds > 0 FROM flatten_status"
        wait_until(lambda: read(query) == answer)
        for table in ("sales_order", "flatten_outbox", "flatten_failure", "flatten_table"):
            with pytest.raises(AssertionError, match="permission denied"):
                read(f"TABLE {table}")

        host.save_order(5)
        wait_until(lambda: read("SELECT lag_seconds > 1 FROM flatten_status") == "t\n")
        host.run("python manage.py migrate; python manage.py flatten drain")
        wait_until(lambda: read(status) == "f|f\n" and "Acme|5|f" in read(query))

        psql(standby, "SELECT pg_wal_replay_pause()")
        alone = f"PGPORT={standby.port} python manage.py flatten status"  # It knows no primary.
        assert "replica default behind" in host.run(alone)
        read_from(host, standby, "shop")
        assert host.shell(ASK) == "[] []\n"  # Nothing is missing yet.
        save_and_drain(host, 6)
        assert "Acme|6" not in read(query)
        assert read(status) == "t|t\n"
        assert host.shell(ASK) == "['replica copy behind'] []\n"

        psql(standby, "SELECT pg_wal_replay_resume()")
        wait_until(lambda: read(status) == "f|f\n" and "Acme|6|f" in read(query))
        assert host.shell(ASK) == "[] []\n"

        host.postgres.stop()
        wait_until(lambda: read(status) == "t|t\n")
    host.postgres.start()
    assert host.shell(ASK) == "['replica copy cannot be asked'] []\n"


def test_a_reporting_database_follows_by_logical_replication(new_host, tmp_path):
    publish, subscribe, query, answer = blocks("A reporting database fed by logical replication")
    host = new_host()
    primary = host.postgres
    primary.stop()
    primary.settings["wal_level"] = "logical"
    primary.start()
    host.run(USE)
    psql(primary, publish)
    with Postgres(tmp_path / "reporting", **THROW_AWAY) as reporting:

        def there(script):
            return psql(reporting, script, "postgres")

        there(subscribe.replace("primary.example", HOST).replace("5432", str(primary.port)))
        wait_until(lambda: there(query) == answer)

        psql(primary, "UPDATE sales_line SET amount = 1")
        assert there(query) == "Acme|12|t\n"
        host.run("python manage.py flatten rebuild")
        save_and_drain(host, 5)
        wait_until(lambda: sorted(there(query).split()) == ["Acme|2|f", "Acme|5|f"])

        read_from(host, reporting, "postgres")
        assert host.shell(ASK) == "['replica copy cannot be asked'] []\n"
        tables = "flatten_table, flatten_tally"
        there(host.run("pg_dump --schema-only -t flatten_table -t flatten_tally shop"))
        psql(primary, f"ALTER PUBLICATION reporting ADD TABLE {tables}")
        psql(primary, f"GRANT SELECT ON {tables} TO subscriber")
        there("ALTER SUBSCRIPTION reporting REFRESH PUBLICATION")
        wait_until(
            lambda: there("SELECT bool_and(srsubstate = 'r') FROM pg_subscription_rel") == "t\n"
        )
        assert host.shell(ASK) == "[] []\n"

        there("ALTER SUBSCRIPTION reporting DISABLE")
        wait_until(lambda: there("SELECT count(pid) FROM pg_stat_subscription") == "0\n")
        save_and_drain(host, 6)
        assert host.shell(ASK) == "['replica copy behind'] []\n"
