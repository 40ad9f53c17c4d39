"""The engine, installed from its wheel, in projects that are set up in different ways."""

import signal

import pytest

from devenv import ROOT
from devenv.redis import Redis
from tests.package.host import OUTPUT, USE
from tests.processes import wait_until

# As Celery's own guide for Django has it.
CELERY_APP = """
import os
from celery import Celery
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")
app = Celery("shop")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
"""

SAVE_AND_WAIT = """
import time
for amount in (5, 7):
    Order.objects.create().lines.create(amount=amount)
    while not FlatOrder.objects.filter(total=amount).exists():
        time.sleep(0.02)
"""

SAVE_PAST_THE_TIMEOUT = """
import logging, threading
gave_up = threading.Event()
logging.getLogger("flatten.worker.broker").addFilter(lambda record: gave_up.set() or True)
for amount in range(3):
    Order.objects.create().lines.create(amount=amount)
    assert gave_up.wait(30)
"""

SECOND_DATABASE = """
DATABASES = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": BASE_DIR / "db.sqlite3"},
    "warehouse": DATABASES["default"],
}
class Router:
    def db_for_write(self, model, **hints):
        return "warehouse" if model._meta.app_label == "sales" else None
    db_for_read = db_for_write
    def allow_migrate(self, db, app_label, **hints):
        return db == "warehouse" if app_label == "sales" else None
DATABASE_ROUTERS = [Router()]
"""

UNIT_TESTS = """
from django.contrib.auth.models import User
from django.db import NotSupportedError
from django.test import TestCase, TransactionTestCase
from flatten import status, testing
from sales.models import FlatOrder, Order

class Writes(TransactionTestCase):
    def test_sources_work_and_the_flat_table_stays_empty(self):
        order = Order.objects.create(customer="Acme")
        with self.assertNumQueries(1):
            order.lines.create(amount=5)
        self.assertEqual(list(FlatOrder.objects.all()), [])
        order.delete()

class Reads(TestCase):
    def test_what_needs_the_engine_says_so(self):
        for call in (
            lambda model: model.objects.fresh(), lambda model: testing.drain(),
            testing.drain, testing.assert_no_drift,
            status.table_status, status.lag_seconds, status.pending, status.dead_sources,
        ):
            with self.assertRaisesMessage(NotSupportedError, "not kept up to date on SQLite"):
                call(FlatOrder)

    def test_the_admin_opens(self):
        self.client.force_login(User.objects.create_superuser("admin"))
        self.assertEqual(self.client.get("/admin/").status_code, 200)
"""


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def celery_host(new_host, redis):
    """With the sweep off, so that only a wake-up can bring a change to the flat table."""
    host = new_host(packages=("celery[redis]",))
    host.append("shop/celery.py", CELERY_APP)
    host.append("shop/__init__.py", "from .celery import app as celery_app")
    host.append(
        "shop/settings.py",
        f"CELERY_BROKER_URL = {redis.url!r}\nFLATTEN = {{'SWEEP_INTERVAL': None}}",
    )
    host.migrate()
    return host


@pytest.mark.parametrize("driver", ["psycopg2-binary", "psycopg[binary]"])
@pytest.mark.parametrize("django", ["5.2", "6.1"])
def test_the_quickstart_works_as_written(new_host, django, driver):
    host = new_host(django, driver)
    output = host.run(USE)
    assert output.endswith(OUTPUT)
    assert "Warning" not in output
    assert "Traceback" not in output
    host.run("python manage.py flatten verify; python manage.py makemigrations --check")


def test_a_save_wakes_the_hosts_own_worker_on_its_default_queue(celery_host, spawn):
    command = ["celery", "--app=shop", "worker", "--concurrency=1", "--loglevel=INFO"]
    spawn(command, celery_host.env, celery_host.directory).wait_for_log(" ready.")
    celery_host.shell(SAVE_AND_WAIT)
    assert celery_host.totals() == [5, 7]


def test_the_hosts_celery_settings_are_left_alone(celery_host):
    settings = """
from shop import celery_app
celery_app.loader.import_default_modules()
for key, value in sorted(celery_app.conf.items()):
    if key[0].islower() or key.startswith("CELERY"):
        print(key, value)
"""
    with_engine = celery_host.shell(f"Order.objects.create(customer='Acme')\n{settings}")
    celery_host.append("shop/settings.py", "del INSTALLED_APPS[-2:]")
    assert with_engine == celery_host.shell(settings)


def test_a_frozen_redis_cannot_hang_the_hosts_saves(celery_host, redis):
    redis.process.signal_group(signal.SIGSTOP)
    output = celery_host.shell(SAVE_PAST_THE_TIMEOUT)
    assert "Timeout" in output
    celery_host.run("python manage.py flatten drain")
    assert celery_host.totals() == [0, 1, 2]


def test_flatten_work_needs_no_celery_app_admin_or_other_app(new_host, spawn):
    host = new_host("6.1", "psycopg[binary]")
    host.append("shop/settings.py", "INSTALLED_APPS = ['flatten', 'sales']\nMIDDLEWARE = []")
    (host.directory / "shop" / "urls.py").write_text("urlpatterns = []")
    host.migrate()
    worker = spawn(["python", "manage.py", "flatten", "work"], host.env, host.directory)
    for amount in (5, 7):
        host.save_order(amount)
        wait_until(lambda amount=amount: amount in host.totals())
    worker.terminate()
    assert worker.wait(timeout=30) == 0


def test_a_router_can_put_the_tables_in_another_database(new_host):
    host = new_host()
    host.append("shop/settings.py", SECOND_DATABASE)
    host.migrate()
    host.run("python manage.py migrate --database warehouse")
    host.save_order(5)
    assert host.shell("print(FlatOrder.objects.fresh().get().total)") == "5\n"
    host.run("python manage.py flatten drain; python manage.py flatten verify")
    assert host.totals() == [5]
    assert "sales.FlatOrder" in host.run("python manage.py flatten status")


def test_sqlite_is_refused_unless_the_settings_of_tests_allow_it(new_host):
    host = new_host()
    host.append("shop/settings.py", "DATABASES['default']['ENGINE'] = 'django.db.backends.sqlite3'")
    output = host.run("python manage.py check", status=1)
    assert "sales.FlatOrder: (flatten.E" in output
    assert "PostgreSQL" in output
    assert "Traceback" not in output

    page = (ROOT / "docs" / "testing.md").read_text().split("## Tests on SQLite")[1]
    host.append("shop/test_settings.py", page.split("```python")[1].split("```")[0])
    (host.directory / "sales" / "tests.py").write_text(UNIT_TESTS)
    host.run("python manage.py makemigrations sales --settings shop.test_settings")
    assert "Ran 3 tests" in host.run("python manage.py test --settings shop.test_settings")
