"""Visits the console as its admin would. Run by test_databases.py, in a process of its own."""

import html
import re

from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from flatten.models.failures import Failure
from flatten.models.tables import Action
from tests.flatten.admin.shop.models import Order, Parcel

OVERVIEW, FAILURES = "/admin/flatten/table/", "/admin/flatten/failure/"


def link(page, pattern):
    return html.unescape(re.search(f'href="({pattern}[^"]*)"', page.text)[1])


def migrate(alias):
    call_command("migrate", database=alias, run_syncdb=True, verbosity=0)


migrate("default")
migrate("east")
client = Client()
client.force_login(User.objects.create_superuser("root"))

problems = client.get("/flatten/health").json()["problems"]
assert problems == ["shop.FlatParcel: database not migrated"], problems
assert client.get(OVERVIEW).text.count("Pending changes") == 1

migrate("west")
Order.objects.create(pk=70707, items=0)
Parcel.objects.create(code="a/b <c>", items=0)
call_command("flatten", "drain")
assert client.get("/flatten/health").status_code == 200
metrics = client.get("/flatten/metrics").text
for label in ("shop.FlatOrder", "shop.FlatParcel"):
    assert f'flatten_dead_rows{{table="{label}"}} 1.0' in metrics, metrics

# Both dead letters have the id 1, each in its own database.
orders = client.get(FAILURES)
assert "70707" in client.get(link(orders, f"{FAILURES}1/")).text
parcels = client.get(link(client.get(OVERVIEW), rf"{FAILURES}\?table=shop.FlatParcel&amp;state=d"))
letter = client.get(link(parcels, f"{FAILURES}1/"))
assert "70707" not in letter.text
assert "a/b &lt;c&gt;" in client.get(link(letter, "/admin/shop/parcel/a_")).text

retry = re.search('formaction="(.*?)"', letter.text)[1]
client.post(retry, {"action": "retry", "_selected_action": 1})
client.post(f"{OVERVIEW}shop.FlatOrder/pause/")
for alias, due, what in (("east", 0, "pause"), ("west", 1, "retry 1 row")):
    assert Failure.objects.using(alias).exclude(due_at=None).count() == due
    assert Action.objects.using(alias).get().what == what
    assert f"<td>{what}</td>" in client.get(OVERVIEW).text
assert "retry 1 row" in client.get("/admin/flatten/action/?table=shop.FlatParcel").text
print("The tour is complete.")
