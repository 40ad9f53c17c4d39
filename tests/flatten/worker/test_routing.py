"""Wake-ups follow the host's routing, and exactly the workers that get them sweep."""

import pytest
from celery import Celery
from kombu import Exchange, Queue, binding

from config import celery_app
from flatten.worker import routing
from flatten.worker.broker import Message, Publisher
from flatten.worker.wakeup import DRAIN_TASK
from tests.faults.database import assert_converges, write_unseen

JOBS, TOPICS = Exchange("jobs"), Exchange("topics", "topic")
QUEUES = [
    Queue("celery", Exchange("celery"), "celery"),
    Queue("direct", JOBS, "flat"),
    Queue("bound", [binding(JOBS, "one"), binding(JOBS, "two")]),
    Queue("topic", TOPICS, "flat.#"),
    Queue("other", TOPICS, "mail.*"),
]


def routed(**route):
    return {"task_queues": QUEUES, "task_routes": {"*": route}}


def by_task(name, args, kwargs, options, task=None, **others):
    return "direct" if task.name.startswith("flatten.") else None


@pytest.mark.parametrize(
    ("conf", "expected"),
    [
        ({}, "celery"),
        ({"task_default_queue": "renamed"}, "renamed"),
        ({"task_routes": {"flatten.*": {"queue": "made"}}}, "made"),
        ({"task_routes": {"*": {"exchange": "celery", "routing_key": "celery"}}}, "celery"),
        ({"task_queues": QUEUES, "task_routes": [by_task]}, "direct"),
        ({"task_queues": QUEUES, "task_annotations": {DRAIN_TASK: {"queue": "direct"}}}, "direct"),
        (routed(exchange="jobs", routing_key="flat"), "direct"),
        (routed(exchange=JOBS, routing_key="two"), "bound"),
        (routed(exchange="topics", exchange_type="topic", routing_key="flat.rows"), "topic"),
        (routed(queue="other", routing_key="flat.rows"), "topic"),
        (routed(queue="celery", exchange="jobs", routing_key="flat"), "direct"),
        (routed(delivery_mode="transient"), "celery"),
    ],
)
def test_the_sweep_goes_where_the_wake_up_does(broker, conf, expected):
    with Celery(broker=celery_app.conf.broker_url, fixups=[], set_as_current=False) as app:
        app.conf.update(conf)
        names = {expected, *app.amqp.queues}
        with app.connection_for_write() as connection:
            for name in names:
                app.amqp.queues[name](connection.default_channel).declare()
        sender = Publisher()
        sender.publish(Message(DRAIN_TASK), app)
        sender.disconnect()
        assert [name for name in names if broker.llen(name)] == [expected]

        for name in [*names, "unrelated"]:
            app.amqp.queues.select([name])
            assert routing.reaches(app, DRAIN_TASK) == (name == expected), name


def test_every_worker_sweeps_when_only_the_broker_knows_the_binding():
    with Celery(fixups=[], set_as_current=False) as app:
        app.conf.update(routed(exchange="elsewhere", routing_key="flat"))
        assert routing.reaches(app, DRAIN_TASK)


def test_a_worker_whose_route_names_no_queue_starts_and_sweeps(witness, start, tmp_path):
    (tmp_path / "routed.py").write_text(
        "from tests.settings import *\n"
        "CELERY_TASK_ROUTES = {'*': {'exchange': 'celery', 'routing_key': 'celery'}}"
    )
    start(env={"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "routed"})
    write_unseen("UPDATE reports_report SET title = 'From psql'")
    assert_converges()
