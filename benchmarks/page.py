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
    lines = side_by_side(rows) if rows[0].column else with_spreads(rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def with_spreads(rows: list[Row]) -> list[list[str]]:
    head = [["", "Result", "Spread"], ["---", "--:", "---"]]
    return head + [[row.label, row.amount(row.value), row.spread] for row in rows]


def side_by_side(rows: list[Row]) -> list[list[str]]:
    columns = list(dict.fromkeys(row.column for row in rows))
    cells = {(row.label, row.column): row.amount(row.value) for row in rows}
    return [["", *columns], ["---", *["--:"] * len(columns)]] + [
        [label, *(cells.get((label, column), "") for column in columns)]
        for label in dict.fromkeys(row.label for row in rows)
    ]
