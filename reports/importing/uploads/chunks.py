"""An uploaded file, kept in the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from reports.importing.files.sheets import ZIP
from reports.importing.refusal import MAX_BYTES, FileRefused
from reports.models import Upload

CHUNK = 256 * 1024


def store(upload: Upload, file: IO[bytes]) -> None:
    for number, data in enumerate(iter(partial(file.read, CHUNK), b"")):
        upload.chunks.create(number=number, data=data)


@contextmanager
def stored_file(
    upload: Upload, on_chunk: Callable[[], None] = lambda: None, *, whole: bool = True
) -> Iterator[IO[bytes]]:
    """A copy on disk. Unless `whole`, a long export in CSV is cut off."""
    with TemporaryFile() as file:
        for number, start in enumerate(range(0, upload.size, CHUNK)):
            on_chunk()
            if not (chunk := upload.chunks.filter(number=number).first()):
                raise FileRefused("The file is no longer stored. Upload it again.")
            file.write(chunk.data)
            whole |= not number and bytes(chunk.data).startswith(ZIP)
            if start > MAX_BYTES and not whole:
                break
        yield file
