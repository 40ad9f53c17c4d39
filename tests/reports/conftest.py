from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from itertools import count

import pytest
from django.db import connection, connections, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from reports.follow_ups import changes
from reports.models import Author, Report, Section, Subject, Tag, Team
from tests.processes import wait_until
from tests.reports.mail_server import mail_server  # noqa: F401


@pytest.fixture
def team(db):
    return Team.objects.create(name="North", slug="north")


@pytest.fixture
def other_team(db):
    return Team.objects.create(name="South", slug="south")


@pytest.fixture
def make_member(django_user_model):
    def make(team, role, username=None, **fields):
        user = django_user_model.objects.create_user(username or role, **fields)
        team.memberships.create(user=user, role=role)
        return user

    return make


@pytest.fixture
def owner(team, make_member):
    return make_member(team, "owner")


@pytest.fixture
def editor(team, make_member):
    return make_member(team, "editor")


@pytest.fixture
def viewer(team, make_member):
    return make_member(team, "viewer")


@pytest.fixture
def outsider(other_team, make_member):
    """The owner of another team."""
    return make_member(other_team, "owner", "outsider")


@pytest.fixture
def client_for():
    """`client_for(editor)` is a test client that is signed in."""

    def make(user, **options):
        client = Client(**options)
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture
def log_in(page, client_for, live_server):
    """`log_in(editor)` gives the browser that user's session."""

    def enter(user):
        session = client_for(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])

    return enter


@pytest.fixture
def make_report(team):
    """Each section is `(name, score)` or `(name, score, max_score)`; None is unscored."""
    numbers = count(1)

    def make(
        title="Boiler room",
        *,
        team=team,
        author="Ada",
        subject=None,
        tags=(),
        sections=(("Pipes", "4.5"), ("Valves", "3")),
        **fields,
    ):
        fields.setdefault("external_id", f"R-{next(numbers)}")
        author = Author.named(team.pk, [author])[author]
        fields["subject"] = subject and Subject.named(team.pk, [subject])[subject]
        report = Report.objects.create(team=team, title=title, author=author, **fields)
        report.tags.set(Tag.named(team.pk, tags).values())
        for position, (name, *scores) in enumerate(sections):
            values = [None if score is None else Decimal(score) for score in scores]
            named = dict(zip(("score", "max_score"), values, strict=False))
            Section.objects.create(report=report, name=name, position=position, **named)
        return report

    return make


@pytest.fixture
def url(team):
    return lambda name, *args: reverse(f"reports:{name}", args=[team.slug, *args])


@pytest.fixture
def staff(team, make_member):
    return make_member(team, "editor", "staff", is_staff=True)


@pytest.fixture
def superuser(django_user_model):
    return django_user_model.objects.create_superuser("root")


@pytest.fixture
def race(transactional_db):
    """Runs `second` while `first` is done but not committed, and returns both results.

    `first` commits once `second` waits for a lock or, if nothing holds it back, has finished.
    """

    def alone(action):
        try:
            return action()
        finally:
            connections.close_all()

    def blocking_someone():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks "
                "WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    def run(first, second):
        with ThreadPoolExecutor(1) as thread:
            with transaction.atomic():
                result = first()
                future = thread.submit(alone, second)
                wait_until(lambda: future.done() or blocking_someone())
            return result, future.result()

    return run


@pytest.fixture
def make_follow_up():
    """`make_follow_up(report, user, days=-1)` was due yesterday."""

    def make(report, user, task="Mend the pipe", *, days=7, section=None):
        assignee = report.team.memberships.get(user=user)
        terms = changes.Terms(task, assignee, timezone.localdate() + timedelta(days=days))
        return changes.make(report, section, terms, who="ada")

    return make
