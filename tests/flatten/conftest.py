import pytest

from flatten.testing import drain
from tests.flatten.tables import temporary_tables


@pytest.fixture
def tables(db):
    with temporary_tables() as made:
        yield made


@pytest.fixture
def drained(db):
    """The first build, which migrate queued, would hide a change that was missed."""
    drain()


@pytest.fixture
def one_by_one(settings, monkeypatch):
    """A batch takes one key, and so does a range."""
    settings.FLATTEN = {"BATCH_SIZE": 1}
    monkeypatch.setattr("flatten.drain.cursor.RANGE_SIZE", 1)
