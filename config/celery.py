import faulthandler
import gc
import os

import billiard.pool
from celery import Celery, Task
from celery.signals import task_prerun, worker_init, worker_shutting_down
from django.db import close_old_connections, connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

STOP_SECONDS = 4  # The strictest platform kills a process 5 s after its signal.

app = Celery("config")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@worker_init.connect
def let_pool_processes_end_in_time(**kwargs: object) -> None:
    """Each waits until its last result is read. A stopping worker never reads that of a task that
    it had only just handed over, and the wait is 30 s by default.
    """
    billiard.pool.GUARANTEE_MESSAGE_CONSUMPTION_RETRY_LIMIT = 2  # Tenths of a second.


@worker_init.connect
def drop_the_connection_of_the_checks(**kwargs: object) -> None:
    """The main thread runs Django's checks, and then never needs the database again."""
    connections.close_all()


@task_prerun.connect
def drop_broken_connections(task: Task, **kwargs: object) -> None:
    """Workers keep their connections between tasks, and PostgreSQL may have restarted since."""
    if not task.request.is_eager:
        close_old_connections()


@worker_shutting_down.connect
def stop_in_time(**kwargs: object) -> None:
    """Celery waits out one timeout after another for a frozen server. Any task here may be cut."""
    faulthandler.dump_traceback_later(STOP_SECONDS, exit=True, file=2)
    gc.freeze()  # Or Python goes through all of its objects several times as it ends.
