"""conda-forge has the versions of a program that the system's package manager lacks."""

import shutil
import subprocess
from pathlib import Path


def install(package: str, prefix: Path) -> bool:
    """False if that fails, or if there is neither micromamba nor conda."""
    if not (conda := shutil.which("micromamba") or shutil.which("conda")):
        return False
    create = [conda, "create", "--yes", "--quiet", "--prefix", str(prefix)]
    channel = ["--override-channels", "--channel", "conda-forge"]
    return subprocess.run([*create, *channel, package], check=False).returncode == 0
