"""Sends messages to Celery from a thread of its own, so that no caller waits for the broker."""

import atexit
import logging
import os
import sys
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

from celery import current_app

from flatten.sql import threads

logger = logging.getLogger(__name__)

TIMEOUT = 1.0
PAUSE_AFTER_FAILURE = 1.0
EXIT_WAIT = 3.0  # The first message also has to import the transport.


class Message(NamedTuple):
    task: str
    args: tuple[Any, ...] = ()
    queue: str | None = None
    countdown: float | None = None
    time_limit: float | None = None


class Publisher:
    """Messages only ask a worker to look at the database, so the latest of equal ones will do."""

    def __init__(self) -> None:
        self.pid = 0
        self.notice_fork()

    def notice_fork(self) -> None:
        """A child has neither the thread nor any use for the parent's socket.

        This goes by the process id, since a server that forks in C runs no at-fork hooks.
        """
        if self.pid != os.getpid():
            self.changed = threading.Condition()
            self.wanted: dict[Message, Any] = {}  # Each with its Celery app.
            self.sending = False
            self.thread: threading.Thread | None = None
            self.connection: Any = None
            self.failing = False
            self.pid = os.getpid()

    def send(self, message: Message) -> None:
        app = current_app._get_current_object()  # type: ignore[attr-defined]
        if app.conf.task_always_eager:
            app.tasks[message.task].apply(message.args)
        elif has_broker():
            self.notice_fork()
            if uwsgi_is_loading():
                self.try_publish(message, app)
                self.disconnect()
                return
            with self.changed:
                self.wanted[message] = app
                self.changed.notify_all()
                if not self.thread:
                    self.thread = threads.start("publisher", self.run)

    def run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.wanted)
                due, self.wanted, self.sending = self.wanted, {}, True
            failed = {each: app for each, app in due.items() if not self.try_publish(each, app)}
            with self.changed:
                self.wanted = failed | self.wanted
                self.sending = False
                self.changed.notify_all()
            if failed:
                time.sleep(PAUSE_AFTER_FAILURE)

    def try_publish(self, message: Message, app: Any) -> bool:
        for fresh in (self.connection is None, True):  # The broker may have dropped an idle one.
            try:
                self.publish(message, app)
            except Exception as error:
                self.disconnect()
                if fresh:
                    if not self.failing:
                        logger.warning("The broker is out of reach; the sweep drains: %r", error)
                    self.failing = True
                    break
            else:
                self.failing = False
                return True
        return False

    def publish(self, message: Message, app: Any) -> None:
        if self.connection is None:
            self.connect(app)
        limit = (
            None if getattr(app.tasks.get(message.task), "time_limit", 0) else message.time_limit
        )
        chosen = {"queue": message.queue, "time_limit": limit}  # Or else as the host has set them.
        sent = app.signature(message.task, message.args).apply_async(
            countdown=message.countdown,
            connection=self.connection,
            retry=False,
            ignore_result=True,
            **{name: value for name, value in chosen.items() if value},
        )
        logger.debug("Sent %s, task=%s", message.task, sent.id)

    def connect(self, app: Any) -> None:
        timeouts = ("socket_timeout", "socket_connect_timeout", "read_timeout", "write_timeout")
        self.connection = app.connection_for_write(
            connect_timeout=TIMEOUT,
            heartbeat=0,
            transport_options=dict.fromkeys(timeouts, TIMEOUT) | {"max_retries": 0},
        )
        if self.connection.transport.driver_type == "redis":
            channel = self.connection.default_channel
            channel.client.connection_pool.disconnect()  # A second connection, only for receiving.
            for queue in list(app.amqp.queues.values()):
                if queue.exchange:  # Redis does not keep an exchange's type; each sender must.
                    queue.exchange(channel).declare()

    def disconnect(self) -> None:
        connection, self.connection = self.connection, None
        if connection is not None:
            with suppress(Exception):
                connection.collect()  # Unlike close(), it says nothing to the broker.

    def flush(self) -> None:
        """Let a process that is ending send its last message, unless the broker has failed."""
        self.notice_fork()
        with self.changed:
            self.changed.wait_for(
                lambda: self.failing or not (self.wanted or self.sending), EXIT_WAIT
            )


def has_broker() -> bool:
    return bool(current_app.conf.broker_url or current_app.conf.broker_write_url)


def uwsgi_is_loading() -> bool:
    """It is about to fork, and its children would inherit any lock that a thread then held."""
    worker_id = getattr(sys.modules.get("uwsgi"), "worker_id", None)
    return worker_id is not None and worker_id() == 0


publisher = Publisher()
atexit.register(publisher.flush)
