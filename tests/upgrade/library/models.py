"""The dump has values that these functions computed, so their source must stay as it is."""

import json
import os

from django.db import models
from django.db.models import F, Max, Sum
from django.dispatch import receiver

from flatten.models import Call, FlatModel, derived, groups, source
from flatten.signals import rows_changed


def note(what, values):
    """Adds a line to the file LIBRARY_LOG, unless the list LIBRARY_REFUSES has any of it."""
    refused = json.loads(os.environ.get("LIBRARY_REFUSES", "[]"))
    if what in refused or any(f"{what} {value}" in refused for value in values):
        raise ValueError(f"The {what} is refused.")
    with open(os.environ["LIBRARY_LOG"], "a") as log:
        log.write(json.dumps([what, values]) + "\n")


def shout(title):
    note("shout", [title])
    return title.upper()


def label(shelf, pages):
    note("label", [shelf])
    return f"{shelf}: {pages}"


def blurb(title):
    note("blurb", [title])
    return f"Read {title}"


class Writer(models.Model):
    name = models.TextField()


class Book(models.Model):
    writer = models.ForeignKey(Writer, models.CASCADE)
    title = models.TextField()
    shelf = models.TextField()
    pages = models.IntegerField()
    chapters = models.IntegerField(default=1)


class FlatBook(FlatModel):
    book = source(Book)
    title = derived("title", models.TextField())
    writer = derived("writer__name", models.TextField())
    loud = derived(Call(shout, "title"), models.TextField())


class Blurb(FlatModel):
    book = source(Book, where=models.Q(shelf="window"))
    text = derived(Call(blurb, "title"), models.TextField())


class Shelf(FlatModel):
    id = groups(Book)
    shelf = derived("shelf", models.TextField())
    total = derived(Sum("pages"), models.IntegerField())
    longest_chapter = derived(Max(F("pages") / F("chapters")), models.IntegerField())
    text = derived(Call(label, "shelf", Sum("pages")), models.TextField())


@receiver(rows_changed, sender=FlatBook)
def hear(written, deleted, **kwargs):
    note("signal", [*written, *(-key for key in deleted)])
