"""Finds the programs that pip cannot supply, installing them with the system's package manager."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from glob import glob
from pathlib import Path

from devenv import SetupError, say


@dataclass(frozen=True)
class Program:
    name: str
    apt: str
    brew: str
    # Where packages put it besides PATH, as glob patterns.
    places: tuple[str, ...] = ()

    def find(self) -> Path | None:
        if found := shutil.which(self.name):
            return Path(found)
        matches = (Path(match) for place in self.places for match in sorted(glob(place))[::-1])
        return next(matches, None)

    def require(self) -> Path:
        if not self.find():
            install(self.name, apt=self.apt, brew=self.brew)
        if found := self.find():
            return found
        raise SetupError(f"{self.name} was installed but cannot be found. Add it to PATH.")


POSTGRES = Program(
    "postgres",
    apt="postgresql",
    brew="postgresql@17",
    places=(
        "/usr/lib/postgresql/[1-9][0-9]/bin/postgres",
        "/opt/homebrew/opt/postgresql*/bin/postgres",
        "/usr/local/opt/postgresql*/bin/postgres",
        "/Applications/Postgres.app/Contents/Versions/latest/bin/postgres",
    ),
)
REDIS = Program("redis-server", apt="redis-server", brew="redis")
PGBOUNCER = Program("pgbouncer", apt="pgbouncer", brew="pgbouncer", places=("/usr/sbin/pgbouncer",))
# An S3-compatible store, for the tests of photos. Homebrew has no build of it.
SWIFT = Program(
    "python3-swift", apt="python3-swift", brew="", places=("/usr/lib/python3/dist-packages/swift",)
)
CHROMIUM = Program(
    "chromium",
    apt="chromium",
    brew="chromium",
    places=(
        "/usr/bin/google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ),
)


def install(name: str, *, apt: str, brew: str) -> None:
    if shutil.which("apt-get"):
        sudo = ["sudo"] if os.geteuid() else []
        if sudo and not shutil.which("sudo"):
            raise SetupError(f"{name} is missing. As root, run: apt-get install {apt}")
        apt_get = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        # One unreachable repository fails the update, and need not stop the install.
        refresh = [*apt_get, "update"]
        command = [*apt_get, "install", "--yes", "--no-install-recommends", apt]
    elif shutil.which("brew"):
        refresh, command = ["brew", "update", "--quiet"], ["brew", "install", brew]
    else:
        raise SetupError(
            f"{name} is missing, and there is neither apt-get nor Homebrew to install it with. "
            "Install it, put it on PATH and try again."
        )
    say(f"{name} is missing. Installing it: {shlex.join(command)}")
    subprocess.run(refresh, check=False)
    if subprocess.run(command, check=False).returncode:
        raise SetupError(f"Could not install {name}. Install it yourself and try again.")
