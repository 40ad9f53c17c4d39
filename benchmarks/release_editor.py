"""Runs in the last release's checkout, so `benchmarks` is that release's. See release.py.

Each line of input asks for lone edits or for a stream of them, and a line of output answers it.
"""

import json
import os
import sys
from importlib import import_module

import django

if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SECRET_KEY="imports-only")
    django.setup()
    latency, size = import_module("benchmarks.measures.latency"), int(sys.argv[1])
    with latency.Lab.open(size, 0) as lab, latency.watched(lab, size) as (site, edits):
        for request in map(json.loads, sys.stdin):
            if "gaps" in request:
                waits = latency.stream(site, size, request["gaps"])
            else:
                waits = [each.wait_ms for each in edits(request["count"], latency.PAUSE)]
            print(json.dumps(waits), flush=True)
