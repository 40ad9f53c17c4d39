from typing import Any

from django.db import models

from flatten.plan.orm.uncached import Uncached


class UncachedManager(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(Uncached())


class EngineModel(models.Model):
    """One of the engine's own tables."""

    objects = UncachedManager()

    class Meta:
        abstract = True
