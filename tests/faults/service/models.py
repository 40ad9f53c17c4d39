import os

from django.contrib.postgres.aggregates import ArrayAgg
from django.db import models
from django.db.models import Func

from flatten.models import Call, FlatModel, derived, groups, source
from flatten.signals import rows_changed
from tests.faults.service import outside


class Note(models.Model):
    table = models.TextField()  # The one that it is for.
    text = models.TextField()
    data = models.BinaryField(db_default=b"ab")


def notes(table):
    return source(Note, where=models.Q(table=table))


class Called(FlatModel):
    note = notes("called")
    text = derived(Call(outside.look_up, "text"), models.TextField())


class Echoed(FlatModel):
    note = notes("echoed")
    text = derived(Call(outside.echo, "text"), models.TextField())


class Joined(FlatModel):
    id = groups(Note, where=models.Q(table="joined"))
    name = derived("text", models.TextField())
    text = derived(Call(outside.joined, ArrayAgg("data")), models.TextField())


class Indexed(FlatModel):
    note = notes("indexed")
    text = derived("text", models.TextField())


class Plain(FlatModel):
    note = notes("plain")
    text = derived(Func("text", function="slow_if_bad"), models.TextField())


if not os.environ.get("WITHOUT_RECEIVER"):
    rows_changed.connect(outside.index, Indexed)
