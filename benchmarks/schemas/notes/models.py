"""Python columns of three kinds, each on a source of its own, and a table without one."""

import time

from django.db import models

from flatten.models import Call, FlatModel, derived, source

WAIT, ROUNDS_OF_WORK = 0.05, 100_000


def shout(text: str) -> str:
    return text.upper()


def ask_a_service(text: str) -> str:
    time.sleep(WAIT)
    return text.upper()


def compute(text: str) -> str:
    return text.upper() if sum(n * n for n in range(ROUNDS_OF_WORK)) else ""


class Text(models.Model):
    text = models.TextField()

    class Meta:
        abstract = True


class Note(Text):
    pass


class Question(Text):
    pass


class Puzzle(Text):
    pass


class Other(Text):
    pass


class FlatNote(FlatModel):
    note = source(Note)
    loud = derived(Call(shout, "text"), models.TextField())


class FlatQuestion(FlatModel):
    question = source(Question)
    loud = derived(Call(ask_a_service, "text"), models.TextField())


class FlatPuzzle(FlatModel):
    puzzle = source(Puzzle)
    loud = derived(Call(compute, "text"), models.TextField())


class FlatOther(FlatModel):
    other = source(Other)
    text = derived("text", models.TextField())
