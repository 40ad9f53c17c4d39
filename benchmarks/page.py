"""Writes a measure's figures into docs/performance.md.

A block runs from `<!-- bench save -->` to `<!-- end -->`, and holds that measure's method and
table. `<!-- bench machine -->` is for the machine of the latest run.
"""

import inspect
import re
import textwrap

from benchmarks.results import Row
from devenv import ROOT

FILE = ROOT / "docs" / "performance.md"
BLOCK = re.compile(r"<!-- bench (\w+) -->\n(?:(?!<!-- ).)*<!-- end -->", re.DOTALL)


def write(name: str, docstring: str, rows: list[Row], machine: str) -> None:
    """A measure that the page does not show changes nothing."""
    text = FILE.read_text("utf-8")
    bodies = {name: f"{method(name, docstring)}\n\n{table(rows)}\n", "machine": wrapped(machine)}

    def block(found: re.Match[str]) -> str:
        if found[1] not in bodies:
            return found[0]
        return f"<!-- bench {found[1]} -->\n{bodies[found[1]]}\n<!-- end -->"

    if name in BLOCK.findall(text):
        FILE.write_text(BLOCK.sub(block, text), "utf-8")


def wrapped(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 100, break_on_hyphens=False)


def method(command: str, docstring: str) -> str:
    title, _, rest = inspect.cleandoc(docstring).partition("\n")
    return wrapped(f"**{title}** {rest} (`bin/bench {command}`)")


def table(rows: list[Row]) -> str:
    lines = [["", "Result", "Spread"], ["---", "--:", "---"]]
    lines += [[row.label, row.amount(row.value), row.spread] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
