"""Rewrites the figures in docs/performance.md from the kept results.

A block runs from `<!-- bench save -->` to `<!-- end -->`, and holds that measure's method and
table. `<!-- bench save --full -->` is for its run with --full, and `<!-- bench machine -->` for the
latest run's machine. A block whose measure has no kept result stays as it is.
"""

import inspect
import re
import textwrap
from collections.abc import Mapping
from typing import Any

from benchmarks.lab import FULL, QUICK
from benchmarks.results import Row
from devenv import ROOT, SetupError

FILE = ROOT / "docs" / "performance.md"
BLOCK = re.compile(r"(<!-- bench (\w+)( --full)? -->\n)((?:(?!<!-- ).)*)<!-- end -->", re.DOTALL)


def rewritten(text: str, methods: Mapping[str, str], kept: dict[str, dict[str, Any]]) -> str:
    def block(found: re.Match[str]) -> str:
        marker, name, full, body = found.groups("")
        runs = kept.get(str(FULL if full else QUICK), {})
        if name == "machine":
            if runs:
                body = wrapped(max(runs.values(), key=lambda run: run["at"])["setting"]) + "\n"
        elif name not in methods:
            raise SetupError(f"{FILE.name} has a marker for {name}, which is not a measure.")
        elif name in runs:
            rows = [Row(**fields) for fields in runs[name]["rows"]]
            body = f"{method(name + full, methods[name])}\n\n{table(rows)}\n\n"
        return f"{marker}{body}<!-- end -->"

    text, blocks = BLOCK.subn(block, text)
    if blocks != text.count("<!-- bench "):
        raise SetupError(f"A marker in {FILE.name} is misspelt, or lacks its <!-- end -->.")
    return text


def wrapped(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 100, break_on_hyphens=False)


def method(command: str, docstring: str) -> str:
    title, _, rest = inspect.cleandoc(docstring).partition("\n")
    return wrapped(f"**{title}** {rest} (`bin/bench {command}`)")


def table(rows: list[Row]) -> str:
    """If every label is `variant: figure`, and all variants have the same, each gets a column."""
    cells = {tuple(row.label.split(": ", 1)): row.amount(row.value) for row in rows}
    variants, figures = (list(dict.fromkeys(key[part] for key in cells)) for part in (0, -1))
    if len(variants) > 1 and all((a, b) in cells for a in variants for b in figures):
        lines = [["", *variants], ["---", *["--:"] * len(variants)]]
        lines += [[figure, *(cells[each, figure] for each in variants)] for figure in figures]
    else:
        lines = [["", "Result", "Spread"], ["---", "--:", "---"]]
        lines += [[row.label, row.amount(row.value), row.spread] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
