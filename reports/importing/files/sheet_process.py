"""Reads a workbook in a process of its own, whose memory is limited by the size of the file.

The libraries hold all that they read, with a place for each empty cell and a copy of each repeated
text, and calamine aborts when memory runs out. Here that ends only the reading, and the web
process or worker is no larger afterwards.
"""

import gc
import os
import pickle
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from python_calamine import PasswordError

from reports.importing.files.cells import SheetRow
from reports.importing.files.ods import OdsBook
from reports.importing.files.package import Package
from reports.importing.files.xls import XlsBook
from reports.importing.files.xlsx import XlsxBook
from reports.importing.refusal import MAX_SHEETS, Bloated, FileRefused, OverLimit

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FREE_MEMORY, MAX_MEMORY = 128 * 1024**2, 4096 * 1024**2
# A real sheet takes 15 to 100 times its packed size. An xls file is not packed.
MEMORY_A_PACKED_BYTE, MEMORY_A_BYTE = 150, 15
# How much is read before anyone asks for more: enough for the page, and for most files.
FIRST_CELLS, FIRST_ROWS = 110_000, 50
TOO_LARGE = "it takes far more memory than its size allows, as when a cell lies far from the table"


def first_rows(path: str, sheet: str) -> Iterator[Any]:
    """The visible sheets and the escapes. Then, for this sheet or else for each of them: its
    name, its first rows, and whether those are all."""
    return _in_a_process(path, "first", sheet)


def all_rows(path: str, sheet: str) -> Iterator[SheetRow]:
    return _in_a_process(path, "all", sheet)


def _in_a_process(*request: Any) -> Iterator[Any]:
    command = [sys.executable, "-P", "-m", __name__]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = subprocess.PIPE
    with (
        TemporaryFile() as errors,
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=errors, env=environment
        ) as process,
    ):
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            pickle.dump(request, process.stdin)
            process.stdin.close()
            with suppress(EOFError, pickle.UnpicklingError):
                while (answer := pickle.load(process.stdout)) is not None:
                    if isinstance(answer, str):
                        raise FileRefused(answer)
                    yield from answer
                return
            if process.wait() < 0:  # by a signal
                raise Bloated(TOO_LARGE)
            errors.seek(0)
            raise RuntimeError(f"The process that reads workbooks failed: {errors.read()!r}")
        finally:
            process.kill()


def _answers(path: str, extent: str, sheet: str) -> Iterator[Any]:
    book = _open(path)
    if extent == "all":
        yield from book.rows(sheet)
        return
    if len(book.sheets) > MAX_SHEETS:
        raise OverLimit(MAX_SHEETS, "sheets")
    yield book.sheets, book.escapes
    names = [name for name in book.sheets if name == sheet or not sheet]
    for name in names:
        rows, room = book.rows(name), FIRST_CELLS // len(names)
        first = list(islice(rows, FIRST_ROWS))
        while room > 0 and (row := next(rows, None)):
            first.append(row)
            room -= len(row[1])
        del rows  # and with them the sheet, before the next is loaded
        yield name, first, room > 0


def _open(path: str) -> XlsBook | XlsxBook | OdsBook:
    size = os.path.getsize(path)
    with open(path, "rb") as file:
        is_packed = file.read(4) == ZIP
    _limit(resource.RLIMIT_CORE, 0)
    allowance = size * (MEMORY_A_PACKED_BYTE if is_packed else MEMORY_A_BYTE)
    _limit(resource.RLIMIT_DATA, min(FREE_MEMORY + allowance, MAX_MEMORY))
    if not is_packed:
        return XlsBook(path)
    package = Package(path)
    return OdsBook(package) if "content.xml" in package.parts else XlsxBook(package)


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError):  # a lower limit is in force, or the system has none of this kind
        resource.setrlimit(kind, (most, most))


def _main() -> None:
    path, extent, sheet = pickle.load(sys.stdin.buffer)
    gc.set_threshold(1_000_000)  # or much of the time goes on looking through rows for cycles
    refusal = None
    try:
        answers = _answers(path, extent, sheet)
        while some := list(islice(answers, 100)):
            pickle.dump(some, sys.stdout.buffer)
    except FileRefused as error:
        refusal = str(error)
    except MemoryError:
        refusal = str(Bloated(TOO_LARGE))
    except PasswordError:
        refusal = "The file has a password. Save it without one."
    except BaseException as error:  # damage shows as almost any error, a panic of Rust's included
        refusal = "The file is damaged, or is not a workbook. Save it again as xlsx or CSV."
        if "limit exceeded" in str(error) or "out of memory" in str(error):
            refusal = str(Bloated(TOO_LARGE))
    pickle.dump(refusal, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
