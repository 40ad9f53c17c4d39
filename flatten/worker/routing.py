"""Which workers the host's Celery routing brings a task to."""

import re
from typing import Any

from flatten.worker.flags import DRAIN_TASK


def reaches(app: Any, name: str) -> bool:
    """Whether the worker of `app` reads a queue that gets this task, or it cannot be told."""
    queues = queues_of(app, name)
    return not queues or bool(queues & consumed(app))


def reads_only(app: Any, names: list[str]) -> bool:
    """Whether its queues are set aside for these tasks."""
    own = {queue for name in names for queue in queues_of(app, name)}
    return consumed(app) <= own - {app.conf.task_default_queue} - queues_of(app, DRAIN_TASK)


def consumed(app: Any) -> set[str]:
    return {queue.name for queue in app.amqp.queues.consume_from.values()}


def queues_of(app: Any, name: str) -> set[str]:
    task = app.tasks[name]
    options = {key: getattr(task, key, None) for key in ("queue", "exchange", "routing_key")}
    given = {key: value for key, value in options.items() if value is not None}
    return destinations(app, app.amqp.router.route(given, name, (), {}, task))


def destinations(app: Any, route: dict[str, Any]) -> set[str]:
    """Empty if only the broker knows, as when a binding was made outside Celery's settings."""
    queue, exchange, key = (route.get(part) for part in ("queue", "exchange", "routing_key"))
    if queue is None and exchange is None:
        queue = app.amqp.default_queue
    if queue is not None:
        kind = route.get("exchange_type") or getattr(queue.exchange, "type", "direct")
        if kind == "direct" and not (exchange and key):  # Celery then sends straight to the queue.
            return {queue.name}
        exchange, key = exchange or queue.exchange, key or queue.routing_key
    exchange, key = getattr(exchange, "name", exchange), key or ""
    if not exchange:
        return {key}
    return {
        each.name
        for each in app.amqp.queues.values()
        for binding in each.bindings or [each]
        if binding.exchange and binding.exchange.name == exchange and matches(binding, key)
    }


def matches(binding: Any, key: str) -> bool:
    if binding.exchange.type == "topic":
        wildcards = {"*": r"\.[^.]+", "#": r"(?:\.[^.]*)*"}
        words = (wildcards.get(w, rf"\.{re.escape(w)}") for w in binding.routing_key.split("."))
        return bool(re.fullmatch("".join(words), f".{key}"))
    return bool(binding.exchange.type != "direct" or binding.routing_key == key)
