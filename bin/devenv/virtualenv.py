"""The checkout's .venv, kept in step with the requirements files."""

import os
import subprocess
import sys
import venv
from importlib.util import find_spec

from devenv import ROOT, SetupError, locked, programs, say

HOME = ROOT / ".venv"
PYTHON = HOME / "bin" / "python"


def prepare() -> dict[str, str]:
    """Create or update the virtualenv, and return an environment in which it is active."""
    wanted = "".join(path.read_text() for path in sorted(ROOT.glob("requirements*.txt")))
    # Scripts in a virtualenv name its path, so a moved checkout needs a new one.
    wanted = f"{HOME}\n{wanted}"
    stamp = HOME / "installed.txt"
    with locked(__file__):
        installed = stamp.read_text() if stamp.exists() and PYTHON.exists() else ""
        if not installed.startswith(f"{HOME}\n"):
            _create()
        if installed != wanted:
            _install()
            stamp.write_text(wanted)
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    environment = {**os.environ, "VIRTUAL_ENV": str(HOME), "PATH": path}
    # Packages are compiled on first use. Unless that is kept, every new process pays for it.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


def _create() -> None:
    if not find_spec("ensurepip"):
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        programs.install("venv", apt=f"python{version}-venv", brew=f"python@{version}")
    say("Creating .venv")
    venv.create(HOME, clear=True, symlinks=True, with_pip=True)


def _install() -> None:
    say("Installing Python packages into .venv")
    options = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    command = [str(PYTHON), "-m", "pip", "install", *options, "-r", "requirements-dev.txt"]
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        raise SetupError("pip could not install the requirements; its message is above.")
