"""Measures the system beside its baselines, on private servers, and checks every result.

Prints Markdown, and merges the figures into .bench/results.json. Loaded data is kept in .bench/
for the next run. Exits with 1 on a wrong result, and with 3 if a target is missed.
"""

import argparse
import os
import sys
import time

import django

from benchmarks import chart, page, results
from benchmarks.lab import FULL, QUICK, Lab
from devenv import command

SMALLEST = 1_000


def write_docs(methods: dict[str, str]) -> None:
    kept, text = results.kept(), page.FILE.read_text("utf-8")
    page.FILE.write_text(page.rewritten(text, methods, kept), "utf-8")
    runs = kept.get(str(QUICK), {})
    print(f"Kept results: {', '.join(runs) or 'none'}. The other blocks stay as they were.")
    if unmarked := [name for name in runs if f"<!-- bench {name} -->" not in text]:
        print(f"The page has no marker for {', '.join(unmarked)}.")
    if missing := [name for name in chart.MEASURES if name not in runs]:
        print(f"The chart stays too, as it needs {', '.join(missing)}.")
    else:
        chart.draw(runs)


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
    add("--docs", action="store_true", help="only write the kept figures into docs/performance.md")
    options = parser.parse_intermixed_args()
    if options.docs:
        write_docs({name: str(measure.__doc__) for name, measure in MEASURES.items()})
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
