"""A small project, run as an operator would, with servers, commands and workers of its own."""

import json
import signal
from contextlib import ExitStack, closing, contextmanager

import psycopg2

from devenv import procfile
from devenv.postgres import THROW_AWAY, Postgres
from devenv.redis import Redis
from tests.processes import LoggedProcess, environment, wait_until

BUSY = "SELECT 1 FROM flatten_outbox UNION ALL SELECT 1 FROM flatten_failure WHERE dead_at IS NULL"
BRISK = {"MAX_ATTEMPTS": 2, "RETRY_DELAY": 0.1, "SWEEP_INTERVAL": 0.1, "IDLE_TIMEOUT": 3}


class Project:
    """`options` are keys of FLATTEN. The code of its `apps` finds `folder` in $FOLDER."""

    def __init__(self, folder, apps, postgres=None, **options):
        self.folder, self.options, self.processes = folder, BRISK | options, []
        self.postgres = Postgres(folder / "postgres", **THROW_AWAY | (postgres or {}))
        self.redis = Redis(folder / "redis")
        self.env = {
            "APPS": apps,
            "FOLDER": str(folder),
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
        }

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.postgres)
            stack.enter_context(self.redis)
            self.servers = stack.pop_all()
        self.env |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        return self

    def __exit__(self, *exception):
        self.stop_processes()
        self.servers.close()

    def stop_processes(self):
        while self.processes:
            process = self.processes.pop(0)
            process.stop(timeout=0)
            print(f"--- {' '.join(map(str, process.args))}\n{process.log[-20_000:]}")

    @contextmanager
    def transaction(self):
        """Yields a function that runs a statement. Its writes send no wake-up."""

        def run(statement, *params):
            cursor.execute(statement, params or None)
            return cursor.fetchall() if cursor.description else None

        with closing(psycopg2.connect(self.postgres.url)) as client:
            cursor = client.cursor()
            yield run
            client.commit()

    def query(self, statement, *params):
        with self.transaction() as run:
            return run(statement, *params)

    def spawn(self, *command, env=None, **options):
        log = self.folder / f"process-{len(list(self.folder.glob('process-*')))}.log"
        variables = environment(self.env | (env or {}), **self.options | options)
        self.processes.append(LoggedProcess(command, log, variables))
        return self.processes[-1]

    def manage(self, *arguments, status=0, **options):
        process = self.spawn("python", "manage.py", *arguments, **options)
        assert process.wait(120) == status, process.log
        return process.log

    def start(self, kind="prefork", *arguments, concurrency=2, wait=True, **options):
        """A worker: "work", or Celery's with that pool."""
        if kind == "work":
            command, ready = ["python", "manage.py", "flatten", "work"], "Working on"
        else:
            pool = [f"--pool={kind}", f"--concurrency={concurrency}"]
            command, ready = [*procfile.command("worker"), *pool], " ready."
        worker = self.spawn(*command, *arguments, **options)
        if wait:
            worker.wait_for_log(ready)
        return worker

    def status(self, label):
        log = self.manage("flatten", "--skip-checks", "status", label, "--json")
        [status] = json.loads(log)["tables"]
        return status

    def settle(self, timeout=90):
        """Wait until nothing is left but dead letters."""
        wait_until(lambda: not self.query(BUSY), timeout)

    def dead(self, label):
        """The errors of a table's dead letters, by their names or keys."""
        letters = "SELECT coalesce(nullif(name, ''), key), error FROM flatten_failure"
        return dict(self.query(f'{letters} WHERE dead_at IS NOT NULL AND "table" = %s', label))

    def crash(self):
        self.postgres.process.send_signal(signal.SIGQUIT)
        self.postgres.process.wait(60)
        self.postgres.stop()
        self.postgres.start()


def kill(worker):
    worker.signal_group(signal.SIGKILL)
    worker.wait()
