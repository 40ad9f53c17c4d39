"""The zipped XML of an xlsx or ods file: refusing filler, and finding what calamine leaves out."""

import os
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZipFile

from reports.importing.files.escapes import unescaped
from reports.importing.refusal import MAX_UNPACKED, Bloated, check_size

# Time goes by tags. Real sheets have a few for each packed byte, and empty filler has hundreds.
FREE_TAGS, TAGS_A_BYTE = 500_000, 20
BYTES_A_TAG = 100
# The most XML between two tags. A cell holds 32,767 characters.
MAX_TEXT = 1024 * 1024
LONG_TEXT = "one of its texts takes over 1 MB"


class Package:
    def __init__(self, path: str) -> None:
        self.archive = ZipFile(path)
        # Some programs write backslashes, or another case than their links to a part have.
        self.parts = {_key(entry.filename): entry for entry in self.archive.infolist()}
        unpacked = sum(entry.file_size for entry in self.archive.infolist())
        check_size(unpacked, "Unpacked, the file", MAX_UNPACKED)
        self.tags_left = FREE_TAGS + TAGS_A_BYTE * os.path.getsize(path)
        # Character → how the parts that were surveyed spell it.
        self.escapes: dict[int, str] = {}

    def survey(self, name: str, keep: bool = False) -> str:
        """Refuses filler far sooner than a parser would. With `keep`, gives the part's text."""
        kept = []
        for block in self.blocks(name):
            unescaped(block, self.escapes)
            tags = block.count("<")
            if not tags and len(block) == MAX_TEXT:
                raise Bloated(LONG_TEXT)
            self.tags_left -= max(tags, len(block) // BYTES_A_TAG)
            if self.tags_left < 0:
                raise Bloated("it unpacks to far more cells or styles than its size allows")
            kept += [block] * keep
        return "".join(kept)

    def blocks(self, name: str, size: int = MAX_TEXT) -> Iterator[str]:
        """With a character for each byte. A part that is missing is empty."""
        if entry := self.parts.get(_key(name)):
            with self.archive.open(entry) as part:
                while block := part.read(size):
                    yield block.decode("latin-1")

    def elements(self, name: str, *wanted: str) -> Iterator[Element]:
        """Those with these names, in any namespace. Each is emptied when the next is asked for."""
        parser: XMLPullParser[Element] = XMLPullParser()
        endings = tuple(f"}}{tag}" for tag in wanted)
        held = 0
        for block in self.blocks(name, 64 * 1024):
            parser.feed(block.encode("latin-1"))
            events: list[Any] = list(parser.read_events())
            # The parser starts an unfinished comment again with each block.
            if (held := 0 if events else held + len(block)) > MAX_TEXT:
                raise Bloated(LONG_TEXT)
            for element in [e for _, e in events if e.tag.endswith(endings) or e.tag in wanted]:
                yield element
                element.clear()


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
