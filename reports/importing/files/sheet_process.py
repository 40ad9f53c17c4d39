"""Reads a workbook in a process of its own, whose memory is limited by the size of the file.

The libraries hold all that they read, with a place for each empty cell and a copy of each repeated
text, and calamine aborts when memory runs out. Here that ends only the reading, and the web
process or worker is no larger afterwards.
"""

import gc
import os
import pickle
import resource
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from subprocess import PIPE, Popen
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, Any

from python_calamine import PasswordError

from reports.importing.files.sheets import ZIP, chosen_sheet
from reports.importing.options import Options
from reports.importing.refusal import Bloated, FileRefused

FREE_MEMORY, MAX_MEMORY = 128 * 1024**2, 4096 * 1024**2
# A real sheet takes 15 to 100 times its packed size. An xls file is not packed.
MEMORY_A_PACKED_BYTE, MEMORY_A_BYTE = 150, 15
TOO_LARGE = "it takes far more memory than its size allows, as when a cell lies far from the table"


def read_apart(file: IO[bytes], options: Options) -> Iterator[Any]:
    """What `chosen_sheet` yields. The process waits while nobody takes it, and ends with this."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    start = file.read(40)
    allowance = size * (MEMORY_A_PACKED_BYTE if start.startswith(ZIP) else MEMORY_A_BYTE)
    command = [sys.executable, "-P", "-m", __name__]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with (
        # Without the extension calamine reads it too, but does not say why if it cannot.
        NamedTemporaryFile(suffix=".ods" * (b"mimetype" in start)) as copy,
        TemporaryFile() as errors,
        Popen(command, stdin=PIPE, stdout=PIPE, stderr=errors, env=environment) as process,
    ):
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            file.seek(0)
            shutil.copyfileobj(file, copy)
            copy.flush()
            pickle.dump((copy.name, options, allowance), process.stdin)
            process.stdin.close()
            while isinstance(answer := pickle.load(process.stdout), list):
                yield from answer
        except (EOFError, pickle.UnpicklingError):
            if process.wait() < 0:  # by a signal
                raise Bloated(TOO_LARGE) from None
            errors.seek(0)
            raise RuntimeError(f"Reading a workbook failed: {errors.read()!r}") from None
        finally:
            process.kill()
    if answer:
        raise FileRefused(answer)


def _main() -> None:
    """Writes lists of answers, and then the reason for a refusal or an empty text."""
    path, options, allowance = pickle.load(sys.stdin.buffer)
    memory = min(FREE_MEMORY + allowance, MAX_MEMORY)
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, memory)):
        with suppress(ValueError):  # a lower limit is in force, or the system has none of this kind
            resource.setrlimit(kind, (most, most))
    gc.set_threshold(1_000_000)  # or much of the time goes on looking through rows for cycles
    answers, refusal = chosen_sheet(path, options), ""
    try:
        while some := list(islice(answers, 100)):
            pickle.dump(some, sys.stdout.buffer)
    except FileRefused as error:
        refusal = str(error)
    except PasswordError:
        refusal = "The file has a password. Save it without one."
    except BaseException as error:  # damage shows as almost any error, a panic of Rust's included
        refusal = "The file is damaged, or is not a workbook. Save it again as xlsx or CSV."
        if any(sign in repr(error) for sign in ("MemoryError", "limit exceeded", "out of memory")):
            refusal = str(Bloated(TOO_LARGE))
    pickle.dump(refusal, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
