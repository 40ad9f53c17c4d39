import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from devenv import SetupError, programs
from devenv.server import HOST, Server, accepts_connections, hand_over, unprivileged

# For data that nobody will miss after a power cut. Tables that were never analysed look large,
# and compiling queries for them would take seconds.
THROW_AWAY = {"fsync": "off", "full_page_writes": "off", "jit": "off"}


class Postgres(Server):
    """A UTF-8 cluster, created on first start. `settings` are postgresql.conf parameters."""

    def __init__(self, directory: Path, **settings: str) -> None:
        super().__init__(directory)
        self.settings = settings
        self.data = directory / "data"
        self.bin = programs.POSTGRES.require().resolve().parent

    @property
    def url(self) -> str:
        return f"postgres://flatten:{self.password}@{HOST}:{self.port}/postgres"

    def launch(self) -> None:
        if not self.data.exists():
            self._create_cluster()
        self._clear_stale_lock()
        settings = {
            "listen_addresses": HOST,
            "port": self.port,
            "unix_socket_directories": "",
            "timezone": "UTC",
            **self.settings,
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        # Under root the server runs as another account, which may be unable to enter the
        # directories above its data. An inherited descriptor takes it straight there.
        descriptor = os.open(self.data, os.O_RDONLY)
        indirect = unprivileged() and sys.platform == "linux"
        try:
            self.spawn(
                self.bin / "postgres",
                "-D",
                f"/proc/self/fd/{descriptor}" if indirect else self.data,
                *options,
                pass_fds=[descriptor],
                env={**os.environ, "LC_ALL": "C"},
                **unprivileged(),
            )
        finally:
            os.close(descriptor)

    def is_ready(self) -> bool:
        try:
            pid, *_, state = (self.data / "postmaster.pid").read_text().split()
        except (FileNotFoundError, ValueError):
            return False
        return pid == str(self.process.pid) and state == "ready"

    def _clear_stale_lock(self) -> None:
        """After a crash or a reboot, the lock file may name a pid that another program now has.

        A server that still listens is given time to finish stopping, and otherwise keeps its lock.
        """
        lock = self.data / "postmaster.pid"
        with suppress(FileNotFoundError, IndexError):
            port = int(lock.read_text().splitlines()[3])
            deadline = time.monotonic() + 10
            while accepts_connections(port):
                if time.monotonic() > deadline:
                    return
                time.sleep(0.1)
        lock.unlink(missing_ok=True)

    def _create_cluster(self) -> None:
        """Build it aside and move it in, so that an interrupted run leaves no half a cluster."""
        with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
            hand_over(Path(scratch))
            data, password = Path(scratch, "data"), Path(scratch, "password")
            password.write_text(self.password)
            hand_over(password)
            locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
            initdb = subprocess.run(
                [
                    self.bin / "initdb",
                    f"--pgdata={data}",
                    "--username=flatten",
                    f"--pwfile={password}",
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    f"--locale={locale}",
                    "--no-sync",
                ],
                cwd="/",
                capture_output=True,
                text=True,
                check=False,
                **unprivileged(),
            )
            if initdb.returncode:
                raise SetupError(f"initdb failed:\n{initdb.stderr}")
            staged = Path(shutil.move(data, tempfile.mkdtemp(dir=self.directory)))
        for path in [staged, *staged.rglob("*")]:
            hand_over(path)
        staged.rename(self.data)
        staged.parent.rmdir()
