"""The zipped XML that xlsx and ods files are made of, read in bounded memory.

The libraries for these formats hold a whole sheet or all of its styles and texts, which for a
large export, or a small file that unpacks to a lot, is more memory than a web process has.
"""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from reports.importing.refusal import MAX_UNPACKED, FileRefused, OverLimit, check_size

BLOCK = 32 * 1024
MAX_PARTS = 10_000
# The most XML for one row, or for any other thing that has to be held whole.
MAX_ELEMENT = 2 * 1024 * 1024
MAX_DEPTH = 40
MAX_NAMES = 2_000
# Time goes by tags. Real sheets have a few for each packed byte, and empty filler has hundreds.
FREE_TAGS, TAGS_A_BYTE = 500_000, 20


class Bloated(FileRefused):
    def __init__(self, how: str) -> None:
        super().__init__(
            f"The workbook is over a limit: {how}. Copy its table to a new one, or save it as CSV."
        )


class Package:
    def __init__(self, file: IO[bytes]) -> None:
        # zipfile makes an object of every entry at once, so first see how long their list is.
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
        if end and end[zipfile._ECD_SIZE] > 200 * MAX_PARTS:  # type: ignore[attr-defined]
            raise OverLimit(MAX_PARTS, "parts", "The workbook")
        size = file.seek(0, io.SEEK_END)
        self.archive = zipfile.ZipFile(file)
        self.parts = {_key(entry.filename): entry for entry in self.archive.infolist()}
        # zipfile never unpacks more than an entry declares, so the sum is a true bound.
        unpacked = sum(entry.file_size for entry in self.parts.values())
        check_size(unpacked, "Unpacked, the file", MAX_UNPACKED)
        if unpacked > 100 * 1024 * 1024 + 500 * size:
            raise Bloated("it unpacks to over 500 times its size")
        self.tags_left = FREE_TAGS
        self.surveyed: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self.parts

    def size(self, name: str) -> int:
        return self.parts[_key(name)].file_size

    def survey(self, name: str, word: bytes = b"") -> bool:
        """Refuses filler before any of it is parsed, and says whether `word` is in the part.

        A part is surveyed once, so the first call has to name the word.
        """
        if (key := _key(name)) not in self.surveyed:
            self.tags_left += TAGS_A_BYTE * self.parts[key].compress_size
            found, tail = False, b""
            for block in self.blocks(name):
                self.tags_left -= block.count(b"<")
                if self.tags_left < 0:
                    raise Bloated("it unpacks to far more cells or styles than its size allows")
                found, tail = found or word in tail + block, block[-100:]
            self.surveyed[key] = found
        return self.surveyed[key]

    def find(self, name: str, tag: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
        """Each match of a pattern for one tag, with its offset. Far quicker than parsing."""
        self.survey(name)
        pattern, offset, rest = re.compile(tag), 0, b""
        for block in self.blocks(name):
            text = rest + block
            cut = max(text.rfind(b"<"), 0)
            if len(text) - cut > MAX_ELEMENT:
                raise Bloated("one row or text takes over 2 MB")
            yield from ((offset + m.start(), m) for m in pattern.finditer(text, 0, cut))
            offset, rest = offset + cut, text[cut:]
        yield from ((offset + m.start(), m) for m in pattern.finditer(rest))

    def elements(
        self, name: str, wanted: Collection[str], span: tuple[int, int] | None = None
    ) -> Iterator[tuple[Element, Element]]:
        """The elements with these local names, each after its parent, in a part or a span of it.

        Tags keep their prefixes and have no namespaces, in which Strict and usual xlsx differ.
        """
        self.survey(name)
        builder = TreeBuilder()
        top = builder.start("top", {})
        parser: Any = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler = builder.data
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
        held = 0
        for block in self.blocks(name, span):
            parser.Parse(block)
            if _depth(top) > MAX_DEPTH or len(parser.intern) > MAX_NAMES:
                raise Bloated("its XML is too intricate")
            finished: list[tuple[Element, Element]] = []
            held = 0 if _harvest(top, wanted, finished, growing=True) else held + len(block)
            if held > MAX_ELEMENT:
                raise Bloated("one row or text takes over 2 MB")
            yield from finished
        parser.Parse(b"", True)
        _harvest(top, wanted, finished := [], growing=False)
        yield from finished

    def blocks(self, name: str, span: tuple[int, int] | None = None) -> Iterator[bytes]:
        start, end = span or (0, self.size(name))
        with self.archive.open(self.parts[_key(name)]) as part:
            part.seek(start)
            while block := part.read(min(BLOCK, end - part.tell())):
                yield block


def local(tag: str) -> str:
    return tag.rpartition(":")[2]


def _key(name: str) -> str:
    """Some programs write backslashes, or another case than their links to the part have."""
    return name.replace("\\", "/").lstrip("/").lower()


def _refuse_declaration(*_: object) -> None:
    raise ValueError("No spreadsheet has XML declarations, which can expand without end.")


def _depth(element: Element) -> int:
    depth = 0
    while len(element):
        element, depth = element[-1], depth + 1
    return depth


def _harvest(
    parent: Element, wanted: Collection[str], into: list[tuple[Element, Element]], growing: bool
) -> bool:
    """Takes what is finished out of the tree, and says whether anything was."""
    last = parent[-1] if growing and len(parent) else None
    taken = len(parent) > 1
    for child in parent:
        if local(child.tag) not in wanted:
            taken |= bool(len(child)) and _harvest(child, wanted, into, child is last)
        elif child is not last:
            into.append((parent, child))
    del parent[:-1]
    return taken
