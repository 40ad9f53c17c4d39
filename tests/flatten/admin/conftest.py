import pytest
from django.contrib.auth.models import Permission
from django.db import connection

from flatten.capture import install
from flatten.models.tables import Tally
from flatten.testing import drain
from reports.models import Author, FlatReport
from tests.flatten.admin.scenes import work
from tests.reports.conftest import client_for, make_report, other_team, team

__all__ = [
    "client_for",
    "installed",
    "make_failure",
    "make_report",
    "make_staff",
    "on_call",
    "other_team",
    "team",
    "watcher",
]


@pytest.fixture(autouse=True)
def installed(db):
    """FlatReport with its triggers, nothing pending and nothing counted."""
    install.sync("default")
    drain(FlatReport)
    Tally.objects.all().delete()


@pytest.fixture
def make_staff(django_user_model, team):
    def make(username, *codenames):
        user = django_user_model.objects.create_user(username, is_staff=True)
        team.memberships.create(user=user, role="viewer")
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        return user

    return make


@pytest.fixture
def watcher(make_staff, client_for):
    return client_for(make_staff("watcher", "view_table"))


@pytest.fixture
def on_call(make_staff, client_for):
    return client_for(make_staff("on-call", "view_table", "operate_table"))


@pytest.fixture
def make_failure(make_report, team, settings):
    """A report whose flat row breaks the constraint `no_<title>`: "bad" or "worse"."""
    with connection.cursor() as cursor:
        for title in ("bad", "worse"):
            cursor.execute(
                f"ALTER TABLE reports_flatreport ADD CONSTRAINT no_{title} CHECK (title <> %s)",
                [title],
            )
    Author.named(team.pk, ["Ada"])  # A new author would be a second change, and a second attempt.
    work()

    def make(title="bad", *, dead=True, **fields):
        report = make_report(title, sections=(), **fields)
        attempts = {"MAX_ATTEMPTS": 2, "RETRY_DELAY": 0 if dead else 3600}
        settings.FLATTEN = settings.FLATTEN | attempts
        work()
        return report

    return make
