"""The data, from tpchgen-cli. A size is a millionth of TPC-H's scale factor."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.database import Database
from benchmarks.results import STATE
from benchmarks.schemas.schema import Schema
from devenv import SetupError

HOME = STATE / "tpchgen"
REQUIREMENTS = Path(__file__).with_name("requirements.txt")
TABLES = ("region", "nation", "supplier", "customer", "part", "partsupp", "order", "lineitem")


def scale_of(size: int) -> float:
    return size / 1_000_000


def generator() -> Path:
    stamp, wanted = HOME / "installed.txt", REQUIREMENTS.read_text()
    if not stamp.exists() or stamp.read_text() != wanted:
        print("==> Installing tpchgen-cli into .bench/tpchgen", file=sys.stderr)
        pip = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--upgrade",
            "--target",
            str(HOME),
        ]
        if subprocess.run([*pip, "-r", str(REQUIREMENTS)], stdout=sys.stderr).returncode:
            raise SetupError("pip could not install tpchgen-cli; its message is above.")
        stamp.write_text(wanted)
    return HOME / "bin" / "tpchgen-cli"


class Generated(Schema):
    def load(self, database: Database, size: int) -> None:
        with TemporaryDirectory() as folder, database.connection.cursor() as cursor:
            options = ["--scale-factor", str(scale_of(size)), "--output-dir", folder, "--quiet"]
            subprocess.run([generator(), "csv", *options], check=True)
            for table in TABLES:
                name = "orders" if table == "order" else table
                with Path(folder, f"{name}.csv").open("rb") as file:
                    cursor.copy_expert(f"COPY tpch_{table} FROM STDIN (FORMAT csv, HEADER)", file)
