from contextlib import nullcontext
from typing import Any

from django.contrib.postgres.aggregates import StringAgg
from django.db import models
from django.db.models import Count, Sum

from benchmarks.peers.sources import Named, Scored
from flatten import operations
from flatten.drain.run import Run
from flatten.models import FlatModel, derived, source
from flatten.plan.registry import plan_for, plans


class Author(Named):
    pass


class Tag(Named):
    pass


class Report(Named):
    author = models.ForeignKey(Author, models.CASCADE)
    tags = models.ManyToManyField(Tag)


class Section(Scored):
    report = models.ForeignKey(Report, models.CASCADE, related_name="sections")


class Flat(FlatModel):
    report = source(Report)
    author_name = derived("author__name", models.TextField())
    section_count = derived(Count("sections"), models.IntegerField())
    total = derived(Sum("sections__score"), models.DecimalField(max_digits=14, decimal_places=2))
    tag_names = derived(StringAgg("tags__name", ";", order_by="tags__name"), models.TextField())


saving = nullcontext


def settle() -> None:
    Run(plans()).drain()


def announce(sections: Any) -> None:
    """Its triggers have seen the update."""


def rebuild() -> None:
    operations.rebuild(plan_for(Flat), "bench")
    settle()
