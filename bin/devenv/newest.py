"""bin/test-newest: the engine's in-process tests, on the newest Django that it supports.

The application's own virtualenv has the oldest Django, and psycopg2. This one has psycopg 3.
"""

import os
import subprocess
import sys
from pathlib import Path

from devenv import ROOT, SetupError, command, conda, locked, say, test, virtualenv

DJANGO = "Django==6.1.*"
# Django takes psycopg 3 when both drivers are installed.
DRIVER = "psycopg[binary]==3.*"
PYTHON_VERSION = "3.12"  # The oldest that this Django runs on.

HOME = virtualenv.HOME / "newest"
DOWNLOADED = virtualenv.HOME / "newest-python"
# Not those that need workers or several connections, nor the random sequences of batches. They take
# most of the time, and use the ORM no differently.
ENGINE_TESTS = [
    "tests/flatten",
    "--ignore=tests/flatten/worker",
    "--ignore-glob=*/test_sequences.py",
]
ENGINE_TESTS += ["-m", "not django_db(transaction=True)"]
ANNOUNCE = """
import django
from django.db.backends.postgresql.psycopg_any import is_psycopg3
assert is_psycopg3, "Django did not take psycopg 3."
print(f"==> Django {django.__version__} with psycopg 3")
"""


def main() -> int:
    environment = virtualenv.prepare()
    test.require_browser()
    python = _prepare()
    if status := command.call(python, "-c", ANNOUNCE, env=environment):
        return status
    return test.pytest(python, sys.argv[1:] or [*ENGINE_TESTS, *test.IN_PARALLEL], environment)


def require_python() -> Path:
    """A Python that is new enough. If the machine has none, one is installed inside .venv."""
    with locked(__file__):
        if not (found := _find_python()):
            _install_python()
            found = _find_python()
    if not found:
        raise SetupError(
            f"The newest Django needs Python {PYTHON_VERSION} or newer, and none could be "
            "installed. Put one on PATH and try again."
        )
    return found


def _find_python() -> Path | None:
    # Version managers keep their Pythons side by side, and only one of them on PATH.
    homes = [*DOWNLOADED.glob("*/bin"), *sorted(Path(sys.base_prefix).parent.glob("*/bin"))]
    path = os.pathsep.join([*map(str, homes), os.environ.get("PATH", os.defpath)])
    found = subprocess.run(
        _uv("python", "find", "--system", "--no-project", f">={PYTHON_VERSION}"),
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    return None if found.returncode else Path(found.stdout.strip())


def _install_python() -> None:
    say(f"Python {PYTHON_VERSION} or newer is missing. Installing it into .venv")
    if not conda.install(f"python={PYTHON_VERSION}", DOWNLOADED / "conda-forge"):
        install = _uv("python", "install", "--no-bin", "--install-dir", DOWNLOADED, PYTHON_VERSION)
        subprocess.run(install, check=False)


def _prepare() -> Path:
    """The pinned requirements but for Django, in a virtualenv of their own. Returns its Python."""
    base, python = require_python(), HOME / "bin" / "python"
    override = HOME / "override.txt"
    with locked(__file__):
        if not python.exists():
            say(f"Creating {HOME.relative_to(ROOT)}")
            _run(_uv("venv", "--quiet", "--clear", "--python", base, HOME))
        override.write_text(DJANGO)
        packages = ["-r", "requirements-dev.txt", "--override", str(override.relative_to(ROOT))]
        _run(_uv("pip", "install", "--quiet", "--python", python, *packages, DRIVER))
    return python


def _uv(*arguments: str | Path) -> list[str | Path]:
    return [virtualenv.PYTHON, "-m", "uv", "--no-config", *arguments]


def _run(arguments: list[str | Path]) -> None:
    if subprocess.run(arguments, cwd=ROOT, check=False).returncode:
        raise SetupError("uv could not set up the newest Django; its message is above.")


if __name__ == "__main__":
    command.run(main)
