"""An uploaded file, kept in the database."""

import io
from collections.abc import Callable
from functools import lru_cache, partial
from typing import IO, Any

from reports.importing.refusal import FileRefused
from reports.models import Upload

CHUNK = 256 * 1024


def store(upload: Upload, file: IO[bytes]) -> None:
    for number, data in enumerate(iter(partial(file.read, CHUNK), b"")):
        upload.chunks.create(number=number, data=data)


def stored_file(upload: Upload, on_chunk: Callable[[], None] = lambda: None) -> IO[bytes]:
    """The file, seekable, with a few chunks in memory at a time."""
    return io.BufferedReader(_Chunks(upload, on_chunk))


class _Chunks(io.RawIOBase):
    def __init__(self, upload: Upload, on_chunk: Callable[[], None]) -> None:
        self.upload = upload
        self.on_chunk = on_chunk
        self.position = 0
        # A workbook is read in two places at once: its cells, and its texts.
        self.chunk = lru_cache(4)(self._fetch)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self.position, self.upload.size)[whence]
        if position < 0:
            raise OSError("Cannot seek before the start of the file.")
        self.position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self.position >= self.upload.size:
            return 0
        number, start = divmod(self.position, CHUNK)
        data = self.chunk(number)[start : start + len(buffer)]
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)

    def _fetch(self, number: int) -> bytes:
        self.on_chunk()
        chunk = self.upload.chunks.filter(number=number).first()
        if chunk is None:
            raise FileRefused("The file is no longer stored. Upload it again.")
        return bytes(chunk.data)
