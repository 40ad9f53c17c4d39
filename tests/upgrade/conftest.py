import os
from contextlib import closing
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg2
import pytest

from tests.upgrade.site import Site


@pytest.fixture
def new_site(broker, spawn):
    """`new_site(VARIABLE=...)` is a `Site` with an empty database of its own."""
    server, names = os.environ["DATABASE_URL"], []

    def execute(statement):
        with closing(psycopg2.connect(server)) as connection:
            connection.autocommit = True
            connection.cursor().execute(statement)

    def create(**env):
        names.append(f"test_upgrade_{uuid4().hex}")
        execute(f"CREATE DATABASE {names[-1]} TEMPLATE template0")
        return Site(urlsplit(server)._replace(path=f"/{names[-1]}").geturl(), spawn, **env)

    yield create
    for name in names:
        execute(f"DROP DATABASE {name} WITH (FORCE)")
