"""The last release, measured by its own benchmarks while this checkout's are running."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.results import STATE
from devenv import ROOT, SetupError

COMMIT, NAME = "0914ebb", "version 0.2.0"
HOME = STATE / f"release-{COMMIT}"
PYTHON = HOME / ".venv" / "bin" / "python"


def prepare() -> None:
    if (stamp := HOME / "installed").exists():
        return
    print(f"==> Installing {NAME} into {HOME.relative_to(ROOT)}", file=sys.stderr)
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir()
    uv = [sys.executable, "-m", "uv", "--no-config", "--quiet"]
    for command in (
        ["git", "-C", str(ROOT), "archive", "--output", str(HOME / "release.tar"), COMMIT],
        ["tar", "xf", "release.tar"],
        [*uv, "venv", "--python", sys.executable, ".venv"],
        [*uv, "pip", "install", "--python", str(PYTHON), "-r", "requirements.txt"],
    ):
        if subprocess.run(command, cwd=HOME).returncode:
            raise SetupError(f"Could not install commit {COMMIT}; the message is above.")
    stamp.touch()


@contextmanager
def editor(reports: int) -> Iterator[Callable[..., list[float]]]:
    """A function that asks `release_editor.py` for edits, and gives their waits."""
    prepare()
    script = Path(__file__).with_name("release_editor.py")
    with subprocess.Popen(
        [PYTHON, "-P", script, str(reports)],
        cwd=HOME,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": f"{HOME}{os.pathsep}{HOME / 'bin'}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def ask(**request: object) -> list[float]:
            assert process.stdin
            assert process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                raise SystemExit(f"The benchmarks of {NAME} ended; their message is above.")
            return list(json.loads(answer))

        yield ask
    if process.returncode:
        raise SystemExit(f"The benchmarks of {NAME} failed; their message is above.")
