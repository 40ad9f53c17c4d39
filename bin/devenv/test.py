"""bin/test: pytest, against throw-away servers."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from devenv import SetupError, command, programs, say, virtualenv
from devenv.postgres import THROW_AWAY, Postgres
from devenv.redis import Redis

# More than there are cores, as many tests wait for a worker or a browser.
IN_PARALLEL = [f"--numprocesses={min((os.cpu_count() or 1) + 1, 8)}", "--dist=worksteal"]


def main() -> int:
    environment = virtualenv.prepare()
    require_browser()
    programs.PGBOUNCER.require()
    arguments = sys.argv[1:] or ["-m", "not slow", *IN_PARALLEL]
    if arguments[0] == "--all":
        arguments = [*IN_PARALLEL, *arguments[1:]]
    return pytest(virtualenv.PYTHON, arguments, environment)


def pytest(python: Path, arguments: list[str], environment: dict[str, str]) -> int:
    with (
        tempfile.TemporaryDirectory(prefix="flatten-test-") as scratch,
        Postgres(Path(scratch, "postgres"), max_connections="200", **THROW_AWAY) as postgres,
        Redis(Path(scratch, "redis"), databases="256") as redis,
    ):
        servers = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        # Tests start hundreds of processes, each of which would otherwise compile Django again.
        environment = environment | servers | {"PYTHONDONTWRITEBYTECODE": ""}
        return command.call(python, "-m", "pytest", *arguments, env=environment)


def require_browser() -> None:
    """Debian packages Chromium. Elsewhere (Ubuntu has only a snap) Playwright fetches one."""
    stamp = virtualenv.HOME / "browser-installed"
    if programs.CHROMIUM.find() or stamp.exists():
        return
    if sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian":
        programs.CHROMIUM.require()
        return
    install = ["playwright", "install", "--with-deps", "--only-shell", "chromium"]
    say(f"chromium is missing. Installing it: {' '.join(install)}")
    if subprocess.run([virtualenv.PYTHON, "-m", *install], check=False).returncode:
        raise SetupError("Could not install chromium. Put one on PATH and try again.")
    stamp.touch()


if __name__ == "__main__":
    command.run(main)
