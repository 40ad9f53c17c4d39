"""A real subscriber of a FOR ALL TABLES publication follows a table that is installed again."""

import subprocess
import sys
from contextlib import closing

from django.db.backends.postgresql.base import Database

from devenv import ROOT
from devenv.postgres import THROW_AWAY, Postgres
from tests.processes import wait_until

SETTINGS = """
import dj_database_url
SECRET_KEY = "test"
DATABASES = {"default": dj_database_url.config()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = ["flatten", "till"]
"""
MODELS = """
from django.db import models
from flatten.models import FlatModel, derived, groups

class Sale(models.Model):
    amount = models.IntegerField()

class Takings(FlatModel):
    id = groups(Sale)
    total = derived(models.Sum("amount"), models.IntegerField())
"""
MANAGE = """
import sys, django
from django.core.management import call_command
django.setup()
for command in sys.argv[1:]:
    call_command(*command.split())
"""


def run(url, statement):
    with closing(Database.connect(url)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def test_a_subscriber_goes_on_and_queues_nothing_of_its_own(tmp_path):
    (tmp_path / "till").mkdir()
    (tmp_path / "till/models.py").write_text(MODELS)
    (tmp_path / "settings.py").write_text(SETTINGS)
    eager = {"wal_level": "logical", "wal_retrieve_retry_interval": "50ms"}
    with Postgres(tmp_path / "postgres", **eager, **THROW_AWAY) as server:
        origin, copy = server.url, server.url.removesuffix("postgres") + "copy"

        def manage(*commands):
            env = {"DATABASE_URL": origin, "DJANGO_SETTINGS_MODULE": "settings", "PYTHONPATH": ROOT}
            subprocess.run(
                [sys.executable, "-c", MANAGE, *commands], env=env, cwd=tmp_path, check=True
            )

        def arrives(total):
            wait_until(
                lambda: run(copy, "SELECT total FROM till_takings") == [(total,)], timeout=60
            )

        manage("migrate --run-syncdb")
        run(origin, "CREATE DATABASE copy")
        schema = subprocess.check_output([server.bin / "pg_dump", "--schema-only", origin])
        subprocess.run([server.bin / "psql", "-q", copy], input=schema, check=True)
        run(
            origin, "INSERT INTO till_sale (amount) VALUES (1); CREATE PUBLICATION p FOR ALL TABLES"
        )
        manage("flatten drain")
        run(origin, "SELECT pg_create_logical_replication_slot('s', 'pgoutput')")
        options = "PUBLICATION p WITH (create_slot = false)"
        run(copy, f"CREATE SUBSCRIPTION s CONNECTION '{origin}' {options}")
        copying = "SELECT 1 FROM pg_subscription_rel WHERE srsubstate NOT IN ('s', 'r')"
        wait_until(lambda: not run(copy, copying), timeout=120)
        arrives(1)
        run(origin, "INSERT INTO till_sale (amount) VALUES (2)")
        manage("flatten uninstall", "migrate", "flatten drain")
        arrives(3)
        run(origin, "TRUNCATE till_sale")
        manage("flatten drain")
        arrives(None)
        wait_until(lambda: not run(copy, "SELECT id FROM flatten_outbox"), timeout=30)
