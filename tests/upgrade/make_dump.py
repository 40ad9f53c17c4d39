"""Made 0.1.0.sql, with the code of the first release. No test runs it.

Everything in the dump is made up, and all but three UPDATEs went through the release's own saving,
importing and draining. To make it again, from the root of this checkout:

    script=$PWD/tests/upgrade/make_dump.py
    git worktree add ../release f19dc3c && cd ../release
    bin/test tests/bin/test_programs.py    # makes its virtualenv
    PYTHONPATH=.:bin .venv/bin/python "$script"

The release's modules are imported inside the functions, since they need Django to be set up.
"""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

import django
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client, override_settings

from devenv.postgres import Postgres
from devenv.redis import Redis

PASSWORD = "kept through every upgrade"
INVITATION = "the-secret-of-an-open-invitation"


def add_teams():
    from django.contrib.auth.models import User

    from reports import members
    from reports.models import Team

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
    User.objects.create_superuser("admin", "admin@example.com", PASSWORD)
    with patch("secrets.token_urlsafe", return_value=INVITATION):
        members.invite(north, "invited@example.com", "editor", User.objects.get(username="owner"))
    for team in (north, south):
        template = team.templates.create(name="Yearly inspection")
        template.sections.create(name="Pipes", max_score=5)
        template.sections.create(name="Remarks", position=1)
    return north, south


def save(team, external_id, title, author="Ada", tags=(), sections=None, day=date(2026, 3, 4)):
    """Creates a report or changes it, as the form does."""
    from reports import saving
    from reports.models import ReportState, SectionState

    sections = (
        [("Pipes", "4.5", "5", ""), ("Valves", "3", "5", "")] if sections is None else sections
    )
    sections = tuple(
        SectionState(name, score and Decimal(score), maximum and Decimal(maximum), notes)
        for name, score, maximum, notes in sections
    )
    state = ReportState(external_id, title, author, day, frozenset(tags), sections)
    if report := team.reports.filter(external_id=external_id).first():
        stamp = saving.stamp_of(report, saving.state_of(report))
        return saving.update(report.pk, state, stamp, who="editor", via="form")
    return saving.create(team, state, uuid4(), who="owner", via="form")


def add_reports(north, south):
    save(north, "N-1", "Boiler", tags=["urgent"])
    save(north, "N-1", "Boiler room", tags=["urgent", "heating"])
    save(north, "N-2", "No sections and no date", sections=[], day=None)
    odd = [
        ("Unscored", None, "10", "Line one\nLine two, with 'quotes', \\ and 100%"),
        ("Zero", "0", None, "=1+1"),
        ("Zero", "-2.25", None, "屋根 🏠"),
    ]
    save(north, "N-3", "Café <b>Żółć</b>", author="Zoë", tags=["été"], sections=odd)
    for number, title in enumerate(["Roof", "Cellar", "Yard", "Lift", "Garage"], 4):
        save(north, f"N-{number}", title, author="Grace", tags=["routine"])
    save(south, "N-1", "The same id in another team", tags=["urgent"])
    save(south, "S-2", "Harbour", author="Lin")


def upload(team, name, prefix, start=True):
    """Sends a file through the import pages: 12 good reports between two that are rejected."""
    from django.contrib.auth.models import User

    lines = ["id,title,author,published_on,tags,section,score,max_score,notes"]
    for number in range(1, 13):
        report = f"{prefix}-{number},Flat {number},Noël,2026-05-{number:02},flats;{prefix}"
        lines += [f"{report},Doors,{number}.5,20,", f"{report},Windows,1,20,Fine"]
    for number in (1, 99):
        rejected = f"{prefix}-bad-{number},Too high,Noël,2026-05-01,,Doors,21,20,"
        lines.insert(number, rejected)
    client = Client(headers={"host": "localhost"})
    client.force_login(
        User.objects.get(username="editor"), "django.contrib.auth.backends.ModelBackend"
    )
    file = SimpleUploadedFile(name, "\n".join(lines).encode())
    url = client.post(f"/teams/{team.slug}/import/", {"file": file}).url
    if start:
        form = client.get(url).context["preview"].form
        filled = {name: form.data[name] for name in form.fields if form.data.get(name) is not None}
        client.post(url, filled | {"start": ""})
    return team.uploads.latest("pk")


@patch("reports.importing.reading.BATCH_ROWS", 32)  # So that a small file has several batches.
def add_uploads(north, south):
    from reports.importing.batch import Batch
    from reports.importing.slices import write_slice
    from reports.importing.staging import stage

    def locked_step(upload, step):
        step(upload.pk, upload.turn)
        upload.refresh_from_db()

    done = upload(south, "done.csv", "DONE")
    locked_step(done, stage)
    while done.running:
        locked_step(done, write_slice)

    half = upload(north, "half-written.csv", "HALF")
    locked_step(half, stage)
    locked_step(half, write_slice)
    assert (half.state, half.created, half.rejected) == ("writing", 4, 1)

    def until_the_outage(batch, to_json=Batch.to_json):
        if reading.batches.exists():
            raise OperationalError
        return to_json(batch)

    reading = upload(south, "being-read.csv", "READ")
    with patch.object(Batch, "to_json", until_the_outage), suppress(OperationalError):
        locked_step(reading, stage)
    assert reading.batches.count() == 1

    upload(north, "not-started.csv", "WAIT", start=False)


def add_failures(north):
    """A constraint that an operator added to the flat table refuses two rows."""
    with connection.cursor() as cursor:
        cursor.execute(
            "ALTER TABLE reports_flatreport "
            "ADD CONSTRAINT no_drafts CHECK (title NOT LIKE 'Draft%')"
        )
    save(north, "N-4", "Draft that is a dead letter", author="Grace", tags=["routine"])
    with override_settings(FLATTEN={"RETRY_DELAY": 0}):
        for _ in range(5):
            call_command("flatten", "drain")
    save(north, "N-5", "Draft that is retrying", author="Grace", tags=["routine"])
    with override_settings(FLATTEN={"RETRY_DELAY": 3600}):
        call_command("flatten", "drain")


def add_pending_changes(north, south):
    from reports import saving

    save(north, "N-6", "Back yard", author="Grace", tags=["routine"])
    save(north, "N-9", "Never drained", author="Lin")
    north.reports.get(external_id="N-7").sections.filter(name="Pipes").update(score=1)
    saving.delete([north.reports.get(external_id="N-8").pk], who="owner", via="form")
    north.authors.filter(name="Ada").update(name="Ada King")
    south.tags.filter(name="urgent").update(name="overdue")


def dump(postgres, version, commit, script):
    """As INSERTs and with no psql commands, so that a driver can run it on any server."""
    options = ["--no-owner", "--no-comments", "--rows-per-insert=1000"]
    text = subprocess.check_output([postgres.bin / "pg_dump", *options, postgres.url], text=True)
    text = re.sub(
        r"^(--( .*)?|\\(un)?restrict .*|SET transaction_timeout.*)\n", "", text, flags=re.M
    )
    for checkout in (Path.cwd(), Path(__file__).parents[2]):  # As stored tracebacks name them.
        text = text.replace(str(checkout), "/app")
    heading = (
        f"-- A database of django-flatten {version} (commit {commit}), "
        f"made by {Path(script).name}.\n"
    )
    Path(__file__).with_name(f"{version}.sql").write_text(
        heading + re.sub(r"\n\n+", "\n\n", text).rstrip() + "\n"
    )


@contextmanager
def release(settings):
    """Sets up the release's Django on empty servers, and gives its PostgreSQL."""
    from django.test.utils import setup_test_environment

    with (
        tempfile.TemporaryDirectory() as scratch,
        Postgres(Path(scratch, "postgres")) as postgres,
        Redis(Path(scratch, "redis")) as redis,
    ):
        os.environ.update(DATABASE_URL=postgres.url, REDIS_URL=redis.url, LOGNAME="operator")
        os.environ.update(DJANGO_SETTINGS_MODULE=settings, SECRET_KEY="dump", DEBUG="1")
        django.setup()
        setup_test_environment()
        yield postgres


def main():
    with release("config.settings") as postgres:
        call_command("migrate", verbosity=0)
        teams = add_teams()
        add_reports(*teams)
        add_uploads(*teams)
        call_command("flatten", "pause")
        call_command("flatten", "resume")
        call_command("flatten", "drain")
        add_failures(teams[0])
        add_pending_changes(*teams)
        call_command("flatten", "status")
        dump(postgres, "0.1.0", "f19dc3c", __file__)


if __name__ == "__main__":
    main()
