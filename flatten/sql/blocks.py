"""Named blocks of SQL, kept in a file beside the module that runs them.

A block starts at a line `-- name: claim`. Its holes say what they take:

    {rows}         SQL that the engine built
    {label:text}   a value, which is quoted; None is NULL
    {keys:texts}   a list of strings, as a text array
    {limit:number} an int or a float
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from django.db import connections

from flatten.sql import quoting

HOLE = re.compile(r"\{([a-z_]+)(?::([a-z]+))?\}")
FILLERS: dict[str | None, Callable[[Any], str]] = {
    None: lambda sql: "" + sql,  # Refuses anything but a string.
    "text": quoting.literal,
    "texts": quoting.array,
    "number": lambda number: repr(number + 0),
}
# A block's name identifies its statement in pg_stat_activity, so it is unique across files.
homes: dict[str, Path] = {}


class Blocks:
    """`Blocks(__file__)` in `retry.py` holds the blocks of `retry.sql`."""

    def __init__(self, module_file: str) -> None:
        path = Path(module_file).with_suffix(".sql")
        self.blocks: dict[str, str] = {}
        for block in re.split(r"^-- name: ", path.read_text("utf-8"), flags=re.M)[1:]:
            title, _, text = block.partition("\n")
            if title in self.blocks or homes.setdefault(title, path) != path:
                raise ValueError(f"{path} repeats the block '{title}' of {homes[title]}.")
            self.blocks[title] = re.sub(r"^ *--.*\n", "", text, flags=re.M).strip()

    def render(self, block: str, /, **values: Any) -> str:
        first, holes, names = parsed(self.blocks[block])
        if names != values.keys():
            raise TypeError(f"The block '{block}' takes {sorted(names)}, not {sorted(values)}.")
        return first + "".join([FILLERS[kind](values[name]) + text for name, kind, text in holes])

    def run(self, alias: str, block: str, /, **values: Any) -> list[Any]:
        return execute(alias, block, self.render(block, **values))

    def value(self, alias: str, block: str, /, **values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.run(alias, block, **values)), None)


@cache
def parsed(text: str) -> tuple[str, list[tuple[str, str | None, str]], set[str]]:
    """The text before the first hole; each hole's name, kind and following text; and the names."""
    first, *rest = HOLE.split(text)
    return first, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True)), set(rest[::3])


def execute(alias: str, title: str, statement: str) -> list[Any]:
    with connections[alias].cursor() as cursor:
        # The comment names the statement in pg_stat_activity, and keeps it from causing a wake-up.
        cursor.execute(f"/* flatten {title} */ {statement}")
        # Of several statements, the last one answers. psycopg 3 starts at the first.
        while hasattr(cursor, "pgresult") and cursor.nextset():
            pass
        return list(cursor.fetchall()) if cursor.description else []
