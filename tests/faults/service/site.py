"""The test's side of that project."""

import socket
import socketserver
import threading

from celery import Celery

from tests.faults.project import Project
from tests.processes import wait_until

SLOW_IF_BAD = """
    CREATE SEQUENCE tries;
    CREATE FUNCTION slow_if_bad(value text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
    BEGIN
      IF value LIKE 'bad%' THEN PERFORM nextval('tries'), pg_sleep(600); END IF;
      RETURN value;
    END $$
"""
FILES = ["calls", "signals", "heard", "own", "down", "slow", "refusing"]


class Echo(socketserver.StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            self.wfile.write(line)


class Service(Project):
    def __init__(self, folder):
        super().__init__(folder, "service", STATEMENT_TIMEOUT=600)

    def __enter__(self):
        super().__enter__()
        self.syslog = self.servers.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.syslog.bind(("127.0.0.1", 0))
        self.syslog.settimeout(30)
        echo = self.servers.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Echo))
        threading.Thread(target=echo.serve_forever).start()
        self.servers.callback(echo.shutdown)
        self.env["SYSLOG_PORT"] = str(self.syslog.getsockname()[1])
        self.env["ECHO_PORT"] = str(echo.server_address[1])
        self.query(SLOW_IF_BAD)
        return self

    def migrate(self):
        self.manage("migrate", "--run-syncdb")
        self.manage("flatten", "drain")
        tables = self.query(
            "SELECT tablename FROM pg_tables WHERE tablename ~ '^(flatten|service)_'"
        )
        self.tables = [name for (name,) in tables]
        self.query("; ".join(f"CREATE TABLE new_{name} AS TABLE {name}" for name in self.tables))

    def reset(self):
        """Back to what `migrate` left, which is quicker than another project."""
        self.stop_processes()
        self.query(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        copies = [f"DELETE FROM {name}" for name in sorted(self.tables, reverse=True)]
        copies += [f"INSERT INTO {name} TABLE new_{name}" for name in self.tables]
        self.query("; ".join(copies))
        with Celery(broker=self.redis.url, set_as_current=False).connection() as broker:
            broker.default_channel.client.flushdb()
        for name in FILES:
            (self.folder / name).unlink(missing_ok=True)

    def add(self, table, *texts):
        insert = 'INSERT INTO service_note ("table", text) SELECT %s, unnest(%s) RETURNING id'
        return [key for (key,) in self.query(insert, table, list(texts))]

    def texts(self, table):
        return [
            text for (text,) in self.query(f"SELECT text FROM service_{table} ORDER BY note_id")
        ]

    def see(self, table, text):
        wait_until(lambda: text in self.texts(table), 60)

    def lines(self, name):
        file = self.folder / name
        return file.read_text().splitlines() if file.exists() else []

    def heard(self):
        return set(map(int, self.lines("heard")))

    def switch(self, name, *, on):
        file = self.folder / name
        file.touch() if on else file.unlink()

    def send_own_tasks(self, count):
        with Celery(broker=self.redis.url, set_as_current=False) as app:
            for number in range(count):
                app.send_task("own", [number])
