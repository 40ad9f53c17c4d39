import subprocess
import sys
from functools import cache

import pytest

from devenv import ROOT, newest
from devenv.postgres import THROW_AWAY, Postgres
from tests.package.host import INSTALL, Host


def uv(*arguments, **options):
    command = [sys.executable, "-m", "uv", "--no-config", "--no-python-downloads", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that both are tested."""
    dist = tmp_path_factory.mktemp("dist")
    build = uv("build", "--python", sys.executable, "--out-dir", dist, ROOT)
    assert build.returncode == 0, build.stderr
    return next(dist.glob("*.whl"))


@pytest.fixture(scope="session")
def virtualenv(wheel, tmp_path_factory):
    @cache
    def create(django, driver, extra, packages):
        python = sys.executable if django == "5.2" else newest.require_python()
        home = tmp_path_factory.mktemp("venv")
        swaps = {"/path/to/django-flatten": f"{wheel}{extra}", "psycopg2-binary": driver}
        command = [swaps.get(word, word) for word in INSTALL.split()]
        for arguments in (
            ["venv", "--python", python, home],
            [*command, f"Django=={django}.*", *packages, "--python", home],
        ):
            result = uv(*arguments)
            assert result.returncode == 0, result.stderr
        return home

    return create


@pytest.fixture
def new_host(virtualenv, tmp_path):
    """`new_host()` installs the wheel and follows the quickstart, stopping before migrations."""
    with Postgres(tmp_path / "postgres", **THROW_AWAY) as postgres:

        def create(django="5.2", driver="psycopg2-binary", extra="", packages=()):
            return Host(tmp_path / "host", virtualenv(django, driver, extra, packages), postgres)

        yield create
