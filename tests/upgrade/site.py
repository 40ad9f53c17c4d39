"""One installation of the application, seen from outside: its database, commands and pages."""

import json
import re
import subprocess
from contextlib import closing
from html import unescape
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg2
from django.conf import settings
from psycopg2.extras import RealDictCursor

from devenv import procfile, programs
from devenv.server import HOST, accepts_connections, free_port
from tests.processes import environment, wait_until

TIMESTAMP_COLUMNS = """
SELECT table_name, column_name FROM information_schema.columns
WHERE table_schema = 'public' AND data_type = 'timestamp with time zone'
"""


class Site:
    def __init__(self, url, spawn, **env):
        self.url, self.spawn = url, spawn
        variables = {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DEBUG": "1",  # Or the pages would need collectstatic.
            "DATABASE_URL": url,
            "REDIS_URL": settings.CELERY_BROKER_URL,
        }
        # A retrying row must not use up its attempts while the test runs.
        self.env = environment(variables | env, RETRY_DELAY=3600)

    def sql(self, statement, *parameters, cursor_factory=None):
        with closing(psycopg2.connect(self.url)) as connection, connection:
            cursor = connection.cursor(cursor_factory=cursor_factory)
            cursor.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def restore(self, dump):
        """Moves its times forward too, as if it had been made a minute ago: some are deadlines."""
        self.sql(dump.read_text(encoding="utf-8"))
        [(age,)] = self.sql("SELECT now() - interval '1 min' - max(created_at) FROM flatten_outbox")
        moves = [
            f'UPDATE {table} SET "{column}" = "{column}" + %s'
            for table, column in self.sql(TIMESTAMP_COLUMNS)
        ]
        self.sql(";".join(moves), *[age] * len(moves))

    def tables(self):
        return {
            name
            for (name,) in self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        }

    def rows(self, table):
        return self.sql(f"SELECT * FROM {table}", cursor_factory=RealDictCursor)

    def schema(self):
        """Tables, indexes, constraints, functions, triggers and privileges, as lines of SQL."""
        pg_dump = programs.POSTGRES.require().resolve().with_name("pg_dump")
        text = subprocess.check_output([pg_dump, "--schema-only", self.url], encoding="utf-8")
        # Newer versions bracket a dump with a random key.
        return [line for line in text.splitlines() if not re.match(r"\\(un)?restrict ", line)]

    def start(self, *command):
        return self.spawn(command, self.env)

    def serve(self):
        """Starts the Procfile's gunicorn, and gives its address."""
        port = free_port()
        web = self.start(*procfile.command("web"), f"--bind={HOST}:{port}", "--workers=1")
        wait_until(lambda: web.poll() is not None or accepts_connections(port), timeout=60)
        return f"http://{HOST}:{port}"

    def run(self, *command):
        process = self.start(*command)
        assert process.wait(timeout=120) == 0, process.log
        return process.log

    def flatten(self, *arguments):
        return self.run("python", "manage.py", "flatten", *arguments)

    def status(self):
        printed = self.flatten("status", "--json", "reports.FlatReport")
        [table] = json.loads(printed[printed.index('{"tables"') :])["tables"]
        return {name: table[name] for name in ("pending", "retrying", "dead", "triggers")}


class Visitor:
    """A browser without JavaScript. An error status raises."""

    def __init__(self, address):
        self.address = address
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def open(self, path, form=None):
        body = form and urlencode(form).encode()
        with self.opener.open(self.address + path, body, timeout=60) as response:
            self.path = urlsplit(response.url).path
            return unescape(response.read().decode())

    def expect(self, path, *texts):
        page = self.open(path)
        assert [text for text in texts if text not in page] == [], f"{path} lacks these."

    def sign_in(self, username, password):
        page = self.open("/accounts/login/")
        [token, *_] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page)
        form = {"csrfmiddlewaretoken": token, "username": username, "password": password}
        self.open("/accounts/login/", form)
        assert self.path != "/accounts/login/", f"{username} could not sign in."
        return self
