"""Measures the system beside its baselines, on private servers, and checks every result.

Prints Markdown, and merges the figures into .bench/results.json. Loaded data is kept in .bench/
for the next run. Exits with 1 on a wrong result, and with 3 if a target is missed.
"""

import argparse
import os
import sys
import time

import django

from benchmarks import chart, results
from benchmarks.lab import QUICK, Lab
from devenv import command

FULL = 1_000_000
SMALLEST = 1_000


def main() -> int:
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SECRET_KEY="imports-only")
    django.setup()
    from benchmarks.measures import MEASURES, OWN_SIZE

    listing = "\n".join(
        f"  {name:9}{str(measure.__doc__).splitlines()[0]}" for name, measure in MEASURES.items()
    )
    parser = argparse.ArgumentParser(
        "bin/bench",
        description=__doc__,
        epilog=f"measures:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("measure", nargs="*", help="default: all but soak and tpch, and fewer with --full")
    add("--full", action="store_true", help=f"{FULL:,} reports rather than {QUICK:,}")
    add("--reports", type=int, metavar="N", help="some other number of reports")
    add("--soak-seconds", type=int, default=600, metavar="S", help="default: 600")
    add("--chart", action="store_true", help="only draw the kept figures, into docs/images/")
    options = parser.parse_intermixed_args()
    if options.chart:
        print(chart.draw())
        return 0
    size = options.reports or (FULL if options.full else QUICK)
    if unknown := [name for name in options.measure if name not in MEASURES]:
        parser.error(f"{unknown[0]} is not a measure. Choose from {', '.join(MEASURES)}.")
    if size < SMALLEST or options.soak_seconds < 20:
        parser.error(f"The least is {SMALLEST:,} reports, and a soak of 20 seconds.")
    skipped = {"soak", "tpch", *(OWN_SIZE if size > QUICK else ())}
    names = options.measure or [name for name in MEASURES if name not in skipped]

    missed = []
    with Lab.open(size, options.soak_seconds) as lab:
        print(f"# {size:,} reports\n\n{lab.description}\n", flush=True)
        for name in names:
            started = time.monotonic()
            rows = list(MEASURES[name](lab))
            print(results.markdown(name, str(MEASURES[name].__doc__), rows), flush=True)
            results.keep(size, name, rows, lab.description)
            missed += [f"{name}: {row.label}" for row in rows if row.met is False]
            print(f"==> {name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    print("\n- ".join(["Missed:\n", *missed]) if missed else "Every target was met.")
    return 3 if missed else 0


if __name__ == "__main__":
    command.run(main)
