"""How an xlsx file may spell any character: `_x00E9_` is é."""

import re

ESCAPE = re.compile(r"_x([Dd][89ABab][0-9A-Fa-f]{2})__x([0-9A-Fa-f]{4})_|_x([0-9A-Fa-f]{4})_")
# Those that version 0.1.0 read. It stored the others as they stood.
ALWAYS_READ = re.compile(r"_x(00[01].|005F|FFF[EF])_")


def unescaped(text: str, seen: dict[int, str] | None = None) -> str:
    """Adds each character that was not always read to `seen`, with its spelling."""

    def read(match: re.Match[str]) -> str:
        # The codes are UTF-16 units, so an emoji takes two.
        found = bytes.fromhex("".join(match.groups(""))).decode("utf-16-be", "replace")
        if seen is not None and not ALWAYS_READ.fullmatch(match[0]):
            seen[ord(found[0])] = match[0]
        return found

    return ESCAPE.sub(read, text) if "_x" in text else text
