"""Where the photos' files are: in the storage named "photos", or else in the database."""

from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import Storage, storages

from reports.models import Photo, StoredFile


class DatabaseStorage(Storage):
    def _open(self, name: str, mode: str = "rb") -> File:
        if content := StoredFile.objects.filter(name=name).values_list("content").first():
            return ContentFile(bytes(content[0]), name)
        raise FileNotFoundError(name)

    def _save(self, name: str, content: IO[Any]) -> str:
        StoredFile.objects.create(name=name, content=content.read())
        return name

    def delete(self, name: str) -> None:
        StoredFile.objects.filter(name=name).delete()

    def exists(self, name: str) -> bool:
        return StoredFile.objects.filter(name=name).exists()


def save(photo: Photo, size: str, content: bytes) -> None:
    _chosen().save(_name(photo, size), ContentFile(content))


def read(photo: Photo, size: str) -> bytes:
    with _holder(name := _name(photo, size)).open(name) as file:
        return file.read()


def delete(photo: Photo, size: str) -> None:
    _holder(name := _name(photo, size)).delete(name)


def _name(photo: Photo, size: str) -> str:
    return f"photos/{photo.pk}-{size}.jpg"


def _chosen() -> Storage:
    return storages["photos"] if "photos" in settings.STORAGES else DatabaseStorage()


def _holder(name: str) -> Storage:
    """Files from before another storage was chosen stay in the database."""
    return database if (database := DatabaseStorage()).exists(name) else _chosen()
