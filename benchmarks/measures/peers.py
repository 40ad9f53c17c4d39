import json
import subprocess
import sys
import venv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.lab import Lab
from benchmarks.results import STATE, Row, expect, interleave
from devenv import ROOT, SetupError

HOME = STATE / "peers"
REQUIREMENTS = ROOT / "benchmarks" / "peers" / "requirements.txt"
LIBRARIES = {
    "flatten": "with_flatten",
    "django-computedfields": "with_computedfields",
    "django-denorm-iplweb": "with_denorm",
}
STALE = "wrong rows after that update(), with no call that names it"


def python() -> Path:
    """That of a virtualenv which only this measure uses."""
    stamp, interpreter = HOME / "installed.txt", HOME / "bin" / "python"
    wanted = REQUIREMENTS.read_text() + (ROOT / "requirements.txt").read_text()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("==> Installing the peers into .bench/peers", file=sys.stderr)
        venv.create(HOME, clear=True, symlinks=True)
        pip = [sys.executable, "-m", "pip", "--python", str(interpreter), "install", "--quiet"]
        if subprocess.run([*pip, "-r", str(REQUIREMENTS)], stdout=sys.stderr).returncode:
            raise SetupError("pip could not install the peers; its message is above.")
        stamp.write_text(wanted)
    return interpreter


def peers(lab: Lab) -> Iterator[Row]:
    """django-computedfields and django-denorm-iplweb, on the same models with 500 reports.

    Four columns: author, section count, total and tags. All three do their work in the writer's
    process, so "until right" includes denorm's flush() and flatten's drain(). computedfields has
    fast updates, select_related, prefetch_related and not_computed(recover=True), and is told of
    the bulk update through update_dependent(). Both peers store the columns on the report itself.
    """
    interpreter = python()

    def one_round(app: str) -> dict[str, float]:
        with lab.database() as database, lab.on(database) as site:
            command = [str(interpreter), "-m", "benchmarks.peers.workload", app]
            done = subprocess.run(command, env=site.environment, stdout=subprocess.PIPE)
        expect(f"the status of {app}", done.returncode, 0)
        return json.loads(done.stdout.splitlines()[-1])

    rounds = interleave({name: partial(one_round, app) for name, app in LIBRARIES.items()}, 3)
    for figure in rounds["flatten"][0]:
        for name, found in rounds.items():
            values = [each[figure] for each in found]
            row = Row.median(f"{name}: {figure}", values, "rows" if figure == STALE else "ms")
            yield row.at_most(0) if (name, figure) == ("flatten", STALE) else row
