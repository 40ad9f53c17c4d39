"""Sends messages to Celery from a thread of its own, so that no caller waits for the broker."""

import atexit
import logging
import os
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
NEWEST = 20  # How far into a Redis queue to look for a message that is still waiting.
# A lone save is announced at once. In a stream of saves the pause after a message grows with the
# number that came during the last one, which makes batches larger and spares the processors.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.02, 0.2


class Message(NamedTuple):
    task: str
    args: tuple[Any, ...] = ()
    queue: str | None = None
    countdown: float | None = None


class Publisher:
    """Messages only ask a worker to look at the database, so equal ones are merged."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """A forked child has neither the thread nor any use for the parent's socket."""
        self.changed = threading.Condition()
        self.wanted: dict[Message, Any] = {}
        self.calls = 0  # Since the last message.
        self.sending = False
        self.thread: threading.Thread | None = None
        self.connection: Any = None
        self.failing = False

    def send(self, message: Message) -> None:
        app = current_app._get_current_object()  # type: ignore[attr-defined]
        if app.conf.task_always_eager:
            app.tasks[message.task].apply(message.args)
        elif app.conf.broker_url or app.conf.broker_write_url:
            with self.changed:
                self.wanted[message] = app
                self.calls += 1
                self.changed.notify_all()
                if not self.thread:
                    self.thread = threads.start("publisher", self.run)

    def run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.wanted)
                wanted, self.wanted, self.sending = self.wanted, {}, True
                pause = min(SHORTEST_PAUSE * max(2 * self.calls - 1, 1), LONGEST_PAUSE)
                self.calls = 0
            failed = {each: app for each, app in wanted.items() if not self.try_publish(app, each)}
            with self.changed:
                self.wanted |= failed
                self.sending = False
                self.changed.notify_all()
            time.sleep(PAUSE_AFTER_FAILURE if failed else pause)

    def try_publish(self, app: Any, message: Message) -> bool:
        for fresh in (self.connection is None, True):  # The broker may have dropped an idle one.
            try:
                self.publish(app, message)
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

    def publish(self, app: Any, message: Message) -> None:
        if self.connection is None:
            timeouts = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
            self.connection = app.connection_for_write(
                connect_timeout=TIMEOUT,
                heartbeat=0,
                transport_options=timeouts | {"max_retries": 0},
            )
        task, queue = message.task, message.queue or queue_of(app, message.task)
        if message.args or not self.is_waiting(task, queue):
            sent = app.send_task(
                task,
                message.args,
                countdown=message.countdown,
                queue=queue,
                priority=0,
                connection=self.connection,
                retry=False,
                ignore_result=True,
            )
            logger.debug("Sent %s, task=%s", task, sent.id)

    def disconnect(self) -> None:
        connection, self.connection = self.connection, None
        if connection is not None:
            with suppress(Exception):
                connection.collect()  # Unlike close(), it says nothing to the broker.

    def is_waiting(self, task: str, queue: str) -> bool:
        """A message that no worker has taken yet will do for us too. This bounds the queue."""
        if self.connection.transport.driver_type != "redis":
            return False
        channel = self.connection.default_channel
        messages = channel.client.lrange(channel.global_keyprefix + queue, 0, NEWEST - 1)
        return any(f'"{task}"'.encode() in message for message in messages)

    def flush(self) -> None:
        """Let a process that is ending send its last message, unless the broker has failed."""
        with self.changed:
            self.changed.wait_for(
                lambda: self.failing or not (self.wanted or self.sending), EXIT_WAIT
            )


def queue_of(app: Any, task: str) -> str:
    """Where the host's routing sends a task."""
    return str(app.amqp.router.route({}, task)["queue"].name)


publisher = Publisher()
os.register_at_fork(after_in_child=publisher.reset)
atexit.register(publisher.flush)
