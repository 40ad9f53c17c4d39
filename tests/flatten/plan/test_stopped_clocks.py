"""A date that Python took once is refused, however it got into the definition."""

import importlib
import sys
from datetime import date

import pytest

from flatten.checks import check_model
from flatten.plan import written

HEAD = """
import datetime as dt
from datetime import date, datetime, timedelta
from django.db import models
from django.db.models import *
from django.utils import timezone
from django.utils.timezone import localdate, now as moment
from flatten.models import *
from tests.shop.models import Order
from . import limits
from .limits import CUTOFF as IMPORTED, LAUNCH

SINCE = localdate() - timedelta(days=30)
YEAR, MONTH = SINCE.year, SINCE.month

def recent(days=30):
    start = date.today() - timedelta(days=days)
    return Q(placed_at__date__gte=start)

def flag(condition):
    return derived(condition, BooleanField())

def today():
    return Today()

def is_late(placed_at):
    return placed_at.date() < date.today()

def signed(note):
    return sign(note, at=timezone.now())

class Rules:
    START = date.today()
    OPENED = date(2024, 1, 1)

    def recent(self):
        return Q(placed_at__date=timezone.localdate())

rules = Rules()

class Flat(FlatModel):
    class Meta:
        app_label = "shop"

    LOCAL = date.today()
    fine = derived("note", TextField())
"""
# As in many a package of models, these two import from each other.
LIMITS = """
from datetime import date
from django.utils.functional import SimpleLazyObject
from tests.shop.models import Order
CUTOFF = date.today()
LAUNCH = date(2024, 1, 1)
LAZY = SimpleLazyObject(lambda: 1 / 0)
from .views import *
"""
VIEWS = "from .limits import CUTOFF, LAUNCH, Order"
STOPPED = [
    "date.today()",
    "dt.date.today() - timedelta(days=30)",
    "datetime.now().date()",
    "timezone.now().date()",
    "moment().date()",
    "localdate()",
    "timezone.localtime().date()",
    "date(date.today().year, 1, 1)",
    "SINCE",
    "date(YEAR, 1, 1)",
    "IMPORTED",
    "limits.CUTOFF",
    "Rules.START",
]
FIXED = [
    "date(2024, 1, 1)",
    repr(date.today()).removeprefix("datetime."),
    "LAUNCH",
    "Rules.OPENED",
    "localdate(datetime(2024, 1, 1, tzinfo=dt.UTC))",
    "today() - timedelta(days=30)",
]


@pytest.fixture
def check(tables, tmp_path, monkeypatch):
    """The messages for a module whose flat model ends in these lines."""
    monkeypatch.syspath_prepend(tmp_path)
    tables.declared.add("Flat")

    def run(line, key="order = source(Order)"):
        (tmp_path / "clocks").mkdir()
        (tmp_path / "clocks/limits.py").write_text(LIMITS)
        (tmp_path / "clocks/views.py").write_text(VIEWS)
        (tmp_path / "clocks/models.py").write_text(f"{HEAD}    {key}\n    {line}\n")
        importlib.invalidate_caches()
        return check_model(importlib.import_module("clocks.models").Flat)

    yield run
    for name in ("clocks", "clocks.limits", "clocks.views", "clocks.models"):
        sys.modules.pop(name, None)


def assert_refused(messages, blamed="Column 'culprit'"):
    [message] = messages
    assert (message.id, message.msg.startswith(blamed)) == ("flatten.E011", True)
    assert "Today()" in message.hint


@pytest.mark.parametrize("start", ["", "lambda: "])
@pytest.mark.parametrize("value", STOPPED)
def test_a_date_from_the_clock_is_refused(check, start, value):
    assert_refused(check(f"culprit = derived({start}Q(placed_at__date={value}), BooleanField())"))


@pytest.mark.parametrize(
    "column",
    [
        "derived(Value(date.today().year) - F('weight'), IntegerField())",
        "derived(Value(LOCAL), DateField())",
        "derived(recent(), BooleanField())",
        "derived(recent, BooleanField())",
        "derived(lambda: rules.recent(), BooleanField())",
        "flag(Q(placed_at__date=SINCE))",
        "derived(Call(is_late, 'placed_at'), BooleanField())",
    ],
)
def test_it_is_found_behind_functions_and_methods(check, column):
    assert_refused(check(f"culprit = {column}"))


@pytest.mark.parametrize("key", ["source", "groups"])
def test_it_is_refused_in_where(check, key):
    assert_refused(check("", f"id = {key}(Order, where=recent(7))"), "where=")


def test_it_is_refused_in_each(check):
    key = "id = groups(Order, each=Series('placed_at', date.today()))"
    assert_refused(check("", key), "where= or each=")


@pytest.mark.parametrize("value", FIXED, ids=range(len(FIXED)))
def test_a_fixed_date_is_fine(check, value):
    assert check(f"column = flag(Q(placed_at__date={value}))") == []


def test_a_fields_own_options_may_read_the_date(check):
    assert check("column = derived('weight', IntegerField(choices=[(YEAR, 'now')]))") == []


def test_the_function_of_a_call_may_read_the_time(check):
    assert check("column = derived(Call(signed, 'note'), TextField())") == []


def test_a_lazy_object_is_left_unevaluated(check):
    column = "derived(lambda: 'note' if True else limits.LAZY.name(), TextField())"
    assert check(f"column = {column}") == []


def test_source_that_cannot_be_read_is_only_a_warning(check, monkeypatch):
    monkeypatch.setattr(written.linecache, "getlines", lambda *args: ["half a (deploy"])
    [message] = check("")
    assert (message.id, message.is_serious()) == ("flatten.W002", False)
