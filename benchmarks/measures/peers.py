import json
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path

from benchmarks.lab import Lab
from benchmarks.results import STATE, Row, expect
from devenv import ROOT, SetupError

HOME = STATE / "peers"
REQUIREMENTS = ROOT / "benchmarks" / "peers" / "requirements.txt"
LIBRARIES = {
    "flatten": "with_flatten",
    "django-computedfields": "with_computedfields",
    "django-denorm-iplweb": "with_denorm",
    "a materialized view": "with_view",
}
COUNTS = {"wrong rows": "rows", "deadlocks": "saves", "saves a second": "saves/s"}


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
    """Two libraries and a materialized view, on the same models with 50,000 reports.

    That is half the usual number, with four columns: author, section count, total and tags. "Until
    right" includes flatten's drain, denorm's flush() and the view's concurrent refresh, all in the
    writer's process. computedfields has fast updates, select_related, prefetch_related and
    not_computed(recover=True), and is told of the bulk update through update_dependent(). Both
    libraries store the columns on the report itself. Last, eight processes save sections of one
    report in bursts, and its total is brought up to date and checked after each burst.
    """
    interpreter, found = python(), {}
    for name, app in LIBRARIES.items():
        with lab.database() as database, lab.on(database) as site:
            command = [str(interpreter), "-m", "benchmarks.peers.workload", app, str(lab.size // 2)]
            done = subprocess.run(command, env=site.environment, stdout=subprocess.PIPE)
        expect(f"the status of {app}", done.returncode, 0)
        found[name] = json.loads(done.stdout.splitlines()[-1])
    for figure in found["flatten"]:
        unit = next((unit for words, unit in COUNTS.items() if words in figure), "ms")
        for name in found:
            row = Row(figure, found[name][figure], unit, column=name)
            yield row.at_most(0) if name == "flatten" and unit in ("rows", "saves") else row
