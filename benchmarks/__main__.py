"""Measures the system beside its baselines, on private servers, and checks every result.

Prints Markdown. Loaded data is kept in .bench/ for the next run. Exits with 1 if a measure failed
or found a wrong result, and otherwise with 3 if a target is missed.
"""

import argparse
import os
import sys
import time
import traceback

import django

from benchmarks import page, results
from benchmarks.lab import QUICK, Lab
from devenv import command

SMALLEST = 1_000


def main() -> int:
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SECRET_KEY="imports-only")
    django.setup()
    from benchmarks.measures import MAIN, MEASURES, SHOWN

    listing = "\n".join(
        f"  {name:10}{str(measure.__doc__).splitlines()[0]}" for name, measure in MEASURES.items()
    )
    parser = argparse.ArgumentParser(
        "bin/bench",
        description=__doc__,
        epilog=f"measures:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("measure", nargs="*", help=f"default: {', '.join(MAIN)}")
    add("--reports", type=int, default=QUICK, metavar="N", help=f"default: {QUICK:,}")
    add("--soak-seconds", type=int, default=600, metavar="S", help="default: 600")
    add("--docs", action="store_true", help="rewrite docs/performance.md; by default, all of it")
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.measure if name not in MEASURES]:
        parser.error(f"{unknown[0]} is not a measure. Choose from {', '.join(MEASURES)}.")
    if options.reports < SMALLEST or options.soak_seconds < 20:
        parser.error(f"The least is {SMALLEST:,} reports, and a soak of 20 seconds.")
    if options.docs and options.reports != QUICK:
        parser.error(f"The figures in the docs are for {QUICK:,} reports.")

    missed, failed = [], []
    with Lab.open(options.reports, options.soak_seconds) as lab:
        print(f"# {lab.size:,} reports\n\n{lab.description}\n", flush=True)
        for name in options.measure or (SHOWN if options.docs else MAIN):
            started, method = time.monotonic(), str(MEASURES[name].__doc__)
            try:
                rows = list(MEASURES[name](lab))
            except (Exception, SystemExit):  # The other measures are still worth their time.
                traceback.print_exc()
                failed.append(name)
                continue
            print(results.markdown(name, method, rows), flush=True)
            if options.docs:
                page.write(name, method, rows, lab.description)
            missed += [f"{name}: {row.label}" for row in rows if row.met is False]
            print(f"==> {name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    print("\n- ".join(["Missed:\n", *missed]) if missed else "No target was missed.")
    if failed:
        print(f"\nFailed, with the errors above: {', '.join(failed)}.")
    return 1 if failed else 3 if missed else 0


if __name__ == "__main__":
    command.run(main)
