"""`manage.py migrate`, held between its steps until the writer has saved another report.

So the writer meets every schema on the way, however quickly the migrations run.
"""

import os
import runpy
import sys
import time

import psycopg2
from django.core.management.commands import migrate
from django.db.models.signals import post_migrate, pre_migrate

watcher = psycopg2.connect(os.environ["DATABASE_URL"])
watcher.autocommit = True


def newest_report():
    with watcher.cursor() as cursor:
        cursor.execute("SELECT max(id) FROM reports_report")
        return cursor.fetchone()[0]


def await_writer(moment):
    # Two, so that one report is created and edited wholly within this pause.
    wanted, deadline = newest_report() + 2, time.monotonic() + 15
    while newest_report() < wanted:
        if time.monotonic() > deadline:
            sys.exit(f"Nothing was saved {moment}.")
        time.sleep(0.005)
    print(f"Saved {moment}.")


def before(sender, **kwargs):
    if sender.label == "reports":
        await_writer("before the migrations")


def between(command, action, migration=None, fake=False):
    show_progress(command, action, migration, fake)
    if action == "apply_success":
        await_writer(f"after {migration}")


def after(sender, **kwargs):
    """Runs ahead of each app's own receivers, so both before and after the triggers are swapped."""
    await_writer(f"before finishing {sender.label}")


show_progress = migrate.Command.migration_progress_callback
migrate.Command.migration_progress_callback = between
pre_migrate.connect(before)
post_migrate.connect(after)
sys.argv = ["manage.py", "migrate", "--no-input"]
runpy.run_path("manage.py", run_name="__main__")
