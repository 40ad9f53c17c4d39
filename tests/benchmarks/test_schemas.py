import os
import subprocess
import sys

from devenv import ROOT

SCHEMAS = ("invoices", "ledger", "orders", "rentals", "sales")


def test_the_benchmarks_definitions_pass_the_system_checks():
    others = (f"benchmarks.schemas.{name}" for name in SCHEMAS)
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "benchmarks.schemas.settings",
        "SCHEMA": " ".join(["benchmarks.tpch", *others]),
        "SECRET_KEY": "checks-only",
    }
    command = [sys.executable, "manage.py", "check", "--fail-level", "WARNING"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
