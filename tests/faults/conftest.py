import pytest

from tests.faults.fixtures import *  # noqa: F403
from tests.faults.service.site import Service


@pytest.fixture(scope="module")
def migrated_service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service")) as service:
        service.migrate()
        yield service


@pytest.fixture
def service(migrated_service):
    yield migrated_service
    migrated_service.reset()
