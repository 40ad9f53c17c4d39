"""Made 0.2.0.sql, with the code of the second release. No test runs it.

Everything in the dump is made up, and went through the release's own saving, importing and
draining. To make it again, from the root of this checkout:

    tests=$PWD/tests
    git worktree add ../release 0914ebb && cd ../release
    bin/test tests/bin/test_programs.py    # makes its virtualenv
    PYTHONPATH=.:bin:$tests .venv/bin/python -m upgrade.make_second_dump

The release's modules are imported inside the functions, since they need Django to be set up.
"""

import json
import os
import tempfile
from datetime import date
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings

from .make_dump import INVITATION, PASSWORD, dump, release, upload

LINK = "0123456789" * 4
# For each step at which a row can fail, the book that is a dead letter and the one that retries.
ROWS, INPUTS, GROUPS, CALLS, SIGNALS = (1, 2), (3, 4), (5, 6), (7, 8), (9, 10)
REFUSED = [*(f"shout Refused {key}" for key in CALLS), *(f"signal {key}" for key in SIGNALS)]


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def client_of(username):
    from django.contrib.auth.models import User

    client = Client(headers={"host": "localhost"})
    user = User.objects.get(username=username)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def add_teams():
    from django.contrib.auth.models import User

    from reports.models import Team
    from reports.teams import members

    north = Team.objects.create(name="North", slug="north")
    south = Team.objects.create(name="Süd & Co", slug="south")
    for name, roles in {
        "owner": {north: "owner", south: "viewer"},
        "editor": {north: "editor", south: "owner"},
        "viewer": {north: "viewer"},
    }.items():
        user = User.objects.create_user(name, f"{name}@example.com", PASSWORD)
        for team, role in roles.items():
            team.memberships.create(user=user, role=role)
    with patch.object(members, "_secret", return_value=INVITATION):
        owner = User.objects.get(username="owner")
        members.invite(north, "invited@example.com", "editor", owner, uuid4())
    template = north.templates.create(name="Yearly inspection", pass_mark=75)
    template.sections.create(name="Pipes", max_score=5)
    template.sections.create(name="Remarks", position=1)
    south.templates.create(name="Quick look").sections.create(name="Doors", max_score=20)
    return north, south


def save(team, external_id, title, *scores, mark=None, maximum="5", subject="Block A"):
    """Creates a report or changes it, as the form does."""
    from reports.entry import merging, saving
    from reports.models import ReportState, SectionState

    sections = tuple(
        SectionState(name, score and Decimal(score), maximum and Decimal(maximum), notes)
        for (name, notes), score in zip([("Pipes", ""), ("Roof", "屋根 🏠")], scores, strict=False)
    )
    tags, mark = frozenset(["routine"]), mark and Decimal(mark)
    state = ReportState(external_id, title, "Zoë", date(2026, 3, 4), tags, sections, subject, mark)
    if not (report := team.reports.filter(external_id=external_id).first()):
        return saving.create(team, state, uuid4(), who="owner", via="form")
    saved = saving.version_of(report)
    edit = merging.Edit(saved._replace(state=state), merging.Opened.of(saved))
    return saving.update(team.pk, report.pk, edit, who="editor", via="form")


def add_reports(north):
    from reports.entry import saving

    save(north, "N-1", "Boiler", "1", "1", mark="75")
    save(north, "N-1", "Boiler room", "4.5", "4", mark="75")
    save(north, "N-2", "Failed", "4", "3", mark="75")
    save(north, "N-3", "Just at the mark", "4.5", "3", mark="75", subject="Café <b>Żółć</b>")
    save(north, "N-4", "Passed, with a section unscored", "4", None, mark="75")
    save(north, "N-5", "No pass mark", "0", "-2.25", subject="")
    save(north, "N-6", "No maximums", "4", "3", mark="75", maximum=None)
    save(north, "N-7", "No sections", mark="75")
    saving.delete([save(north, "N-8", "In the bin", "5", "5")], who="owner", via="mending")
    save(north, "N-9", "Passed, until an edit that is pending", "5", "5", mark="75")


def add_links(north):
    for name, secret in (("Monday's figures", LINK), ("Revoked", LINK[::-1])):
        with patch("reports.analysis.links.salted_hmac") as hmac:
            hmac().hexdigest.return_value = secret
            form = {"name": name, "stamp": uuid4(), "rows": "reports", "format": "csv"}
            client_of("owner").post("/teams/north/export/links/", form)
    client_of("owner").post("/teams/north/export/links/2/revoke/")
    assert list(north.export_links.order_by("pk").values_list("revoked")) == [(False,), (True,)]


@patch("reports.importing.batch.BATCH_ROWS", 32)  # So that a small file has several batches.
def add_imports(north, south):
    from reports.importing.uploads.slices import write_slice
    from reports.importing.uploads.staging import stage

    def advance(upload, steps=100):
        for _ in range(steps):
            upload.refresh_from_db()
            if upload.running:
                (stage if upload.state == "reading" else write_slice)(upload.pk, upload.turn)
        upload.refresh_from_db()
        return upload

    assert advance(upload(south, "done.csv", "DONE")).undoable
    half = advance(upload(north, "half-written.csv", "HALF"), 2)
    assert half.state == "writing"
    assert 0 < half.created < 12
    upload(south, "to-be-read.csv", "READ")
    upload(north, "not-started.csv", "WAIT", start=False)
    undoing = advance(upload(north, "half-undone.csv", "UNDO"))
    client_of("editor").post(f"{undoing.get_absolute_url()}undo/")
    assert advance(undoing, 1).state == "undoing"
    assert 0 < undoing.removed < 12

    for name in ("S-1", "S-2"):
        save(south, name, "Before the import", "4", "4", mark="75")
    lines = ["id,title,section,score,max_score"]
    for name in ("S-1", "S-2", "S-3"):
        lines += [f"{name},Imported,Pipes,1,5", f"{name},Imported,Roof,2,5"]
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "corrections.csv")).write_text("\n".join(lines))
        call_command("import_reports", path, "--team", "south", "--on-conflict", "replace")
    save(south, "S-2", "Edited since the import", "3", "3", mark="75")


def add_books():
    from .library.models import Book, Writer

    writers = [Writer.objects.create(name=name) for name in ("Few", "Many", "Some", "Several")]
    for key in range(1, 161):
        shelf = f"own {key}" if key in GROUPS else "window" if key > 150 else f"row {key // 30}"
        writer = writers[0 if key <= 40 else 1 if key <= 120 else 2 if key <= 130 else 3]
        Book.objects.create(writer=writer, title=f"Book {key}", shelf=shelf, pages=100 + key)


def change(keys, **values):
    from .library.models import Book

    for key in keys:
        new = {name: each.format(key) if name == "title" else each for name, each in values.items()}
        assert Book.objects.filter(pk=key).update(**new)


def drain():
    call_command("flatten", "drain")


def add_failures():
    """Constraints that an operator added refuse some rows, and the rest fail by themselves."""
    sql("ALTER TABLE library_flatbook ADD CONSTRAINT no_drafts CHECK (title NOT LIKE 'Draft%')")
    sql("ALTER TABLE library_shelf ADD CONSTRAINT no_heaps CHECK (total < 100000)")
    os.environ["LIBRARY_REFUSES"] = json.dumps(REFUSED)
    for which, delay in enumerate((0, 3600)):
        change([ROWS[which]], title="Draft {}")
        change([INPUTS[which]], chapters=0)
        change([GROUPS[which]], pages=100_000)
        change([CALLS[which]], title="Refused {}")
        change([SIGNALS[which]], title="Unheard {}")
        with override_settings(FLATTEN={"RETRY_DELAY": delay}):
            for _ in range(5):
                drain()


def add_pending_work(north):
    """Takes single steps as workers would, and stops as if they had all been killed."""
    from flatten.drain.run import Run
    from flatten.drain.survey import RETRY, Job
    from flatten.errands import leases
    from flatten.errands.dispatcher import Dispatcher, errand_of
    from flatten.models.failures import Failure
    from flatten.operations import retry
    from flatten.plan.lanes import Lane
    from flatten.plan.registry import plans
    from flatten.plan.targets import Step

    from .library.models import Book, Writer

    [books], [blurbs], [shelves] = (plans(f"library.{n}") for n in ("FlatBook", "Blurb", "Shelf"))
    [reports] = plans("reports.FlatReport")

    def step(plan, lane, step=Step.ROWS):
        assert Run([plan]).step(Job(plan, lane, step)), (plan.label, lane, step)

    def lease(step):
        assert leases.take(errand_of(books.targets[step]), 2)

    # The service behind the blurbs is down.
    os.environ["LIBRARY_REFUSES"] = json.dumps([*REFUSED, "blurb", "shout Mended 11"])
    change(range(151, 161), title="New edition {}")
    change([11], title="Mended {}")
    with override_settings(FLATTEN={"RETRY_DELAY": 3600}):
        Run([books, blurbs, shelves]).drain()
        Dispatcher([books, blurbs, shelves], signals_here=True).drain(5)
    # A retry that a worker has queued, of a call that will now succeed.
    retry(books, "operator", Failure.objects.filter(table=books.label, key="11"))
    step(books, RETRY)

    # Signals and calls: leased, unsent, and waiting for a lease to end.
    change([12, 13], title="Leased {}")
    step(books, Lane.EDIT)
    with patch.object(leases, "orders", iter([[Lane.EDIT]] * 3)):
        lease(Step.CALLS)
        lease(Step.SIGNALS)
        change([12], title="Changed while leased {}")
        step(books, Lane.EDIT)
        lease(Step.CALLS)
    change([14], title="Not yet called {}")
    Book.objects.filter(pk__in=[15, 29]).delete()  # The second has its shelf's longest chapter.
    step(books, Lane.EDIT)
    step(shelves, Lane.EDIT)

    with override_settings(FLATTEN={"BATCH_SIZE": 2}):
        # A fan-out that is half done, and one that has not started.
        Writer.objects.filter(name="Many").update(name="Very many")
        for lane in (Lane.EDIT, Lane.FAN_REQUEST, Lane.FAN_OUT):
            step(books, lane)
        Writer.objects.filter(name="Some").update(name="Some more")
        step(books, Lane.EDIT)

        # A bulk write, rebuilds that are half done, and one that waits for its turn.
        Book.objects.filter(pk__range=(30, 140)).update(pages=7)
        for plan in (books, shelves):
            call_command("flatten", "rebuild", plan.label)
            step(plan, Lane.REQUEST)
        for plan in (books, *[shelves] * 20):
            with patch("flatten.drain.rebuild.LARGEST_BATCH", 1):
                step(plan, Lane.REBUILD)
        call_command("flatten", "rebuild", books.label)

    change([16], title="Never drained {}")
    save(north, "N-9", "Failed, by an edit that is pending", "1", "1", mark="75")
    step(reports, Lane.EDIT)
    save(north, "N-10", "Never drained", "5", "4", mark="75")
    call_command("flatten", "pause", "reports.MonthlyTags")

    assert {lane for (lane,) in sql("SELECT lane FROM flatten_outbox")} == set(Lane)
    assert {step for (step,) in sql("SELECT step FROM flatten_outbox")} == set(Step)
    assert sql("SELECT label FROM flatten_table WHERE probe_error <> ''") == [(blurbs.label,)]


def main():
    with release(f"{__package__}.library.settings") as postgres:
        os.environ["LIBRARY_LOG"] = os.devnull
        call_command("migrate", run_syncdb=True, verbosity=0)
        north, south = add_teams()
        add_reports(north)
        add_links(north)
        add_imports(north, south)
        add_books()
        drain()
        add_failures()
        add_pending_work(north)
        call_command("flatten", "status")
        dump(postgres, "0.2.0", "0914ebb", __file__)


if __name__ == "__main__":
    main()
