"""bin/test-postgres: the engine's tests on the oldest and the newest supported PostgreSQL."""

import os
import re
import subprocess
import sys
from glob import glob
from pathlib import Path

from devenv import SetupError, command, conda, locked, programs, say, test, virtualenv

VERSIONS = (14, 18)
ENGINE_TESTS = ["tests/flatten", "tests/faults", *test.IN_PARALLEL]


def main() -> int:
    virtualenv.prepare()
    test.require_browser()
    programs.PGBOUNCER.require()
    folders = {version: require(version) for version in VERSIONS}
    path, failed = os.environ.get("PATH", os.defpath), []
    for version, folder in folders.items():
        say(f"PostgreSQL {version}, from {folder}")
        # Every server is found through PATH, those that the tests start themselves included.
        os.environ["PATH"] = f"{folder}{os.pathsep}{path}"
        if test.pytest(virtualenv.PYTHON, sys.argv[1:] or ENGINE_TESTS, virtualenv.prepare()):
            failed.append(str(version))
    say(f"Failed on PostgreSQL {' and '.join(failed)}" if failed else "Passed on each")
    return 1 if failed else 0


def require(version: int) -> Path:
    """The folder of that version's programs. If the machine has none, it goes into .venv."""
    home = virtualenv.HOME / f"postgres-{version}"
    with locked(__file__):
        if not (found := find(version, home)):
            say(f"PostgreSQL {version} is missing. Installing it into .venv, from conda-forge")
            conda.install(f"postgresql={version}", home)
            found = find(version, home)
    if not found:
        raise SetupError(
            f"PostgreSQL {version} is missing, and neither micromamba nor conda could install it. "
            "Install it yourself, add its bin folder to PATH and try again."
        )
    return found


def find(version: int, home: Path) -> Path | None:
    servers = [Path(folder, "postgres") for folder in (str(home / "bin"), *os.get_exec_path())]
    servers += [Path(match) for place in programs.POSTGRES.places for match in glob(place)]
    for server in (each for each in servers if each.is_file()):
        printed = subprocess.run([server, "--version"], capture_output=True, text=True).stdout
        if re.search(rf"\(PostgreSQL\) {version}\b", printed):
            return server.resolve().parent
    return None


if __name__ == "__main__":
    command.run(main)
