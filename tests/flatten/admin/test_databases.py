import json
import sys
from contextlib import closing

import psycopg2
import pytest
from django.db import connection

from tests.processes import database_url, environment

SHOP = "tests.flatten.admin.shop"


@pytest.fixture
def databases():
    server = {key: connection.settings_dict[key] for key in ("HOST", "PORT", "USER", "PASSWORD")}
    names = {alias: f"{connection.settings_dict['NAME']}_{alias}" for alias in ("east", "west")}
    with closing(psycopg2.connect(database_url())) as other:
        other.autocommit = True
        for name in names.values():
            other.cursor().execute(f"CREATE DATABASE {name}")
        yield {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}} | {
            alias: {"ENGINE": "django.db.backends.postgresql", "NAME": name, **server}
            for alias, name in names.items()
        }
        for name in names.values():
            other.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_the_console_follows_each_table_to_its_own_database(databases, spawn):
    env = {"DJANGO_SETTINGS_MODULE": f"{SHOP}.settings", "SHOP_DATABASES": json.dumps(databases)}
    command = [sys.executable, "-m", "django", "shell", "--command", f"import {SHOP}.tour"]
    spawn(command, environment(env)).wait_for_log("The tour is complete.")
