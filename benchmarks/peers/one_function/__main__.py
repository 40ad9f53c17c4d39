"""Prints the seconds that django-computedfields takes to fill a column of so many new rows."""

import sys
import time

import dj_database_url
import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

settings.configure(
    INSTALLED_APPS=["django.contrib.contenttypes", "computedfields", __package__],
    DATABASES={"default": dj_database_url.config()},
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    COMPUTEDFIELDS_FASTUPDATE=sys.argv[2] == "fast",
)
django.setup()


def measure(rows: int) -> float:
    from computedfields.models import update_dependent

    from benchmarks.peers.one_function.models import Note

    call_command("migrate", run_syncdb=True, verbosity=0)
    with connection.cursor() as cursor:
        insert = "INSERT INTO one_function_note (text) SELECT 'Text ' || generate_series(1, %s)"
        cursor.execute(f"{insert}; ANALYZE", [rows])
        started = time.perf_counter()
        update_dependent(Note.objects.all())
        seconds = time.perf_counter() - started
        cursor.execute("SELECT count(*) FROM one_function_note WHERE loud = upper(text)")
        if cursor.fetchone() != (rows,):
            raise SystemExit("WRONG RESULT: django-computedfields left rows wrong")
    return seconds


print(measure(int(sys.argv[1])))
