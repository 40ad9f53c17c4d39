"""What a project declares its flat tables with. The engine's own tables are in submodules."""

from flatten.models import alerts, failures, outbox, tables  # noqa: F401 - so Django finds them.
from flatten.models.declaration import FlatModel, derived, groups, source
from flatten.models.queryset import FlatQuerySet
from flatten.plan.call import Call

__all__ = ["Call", "FlatModel", "FlatQuerySet", "derived", "groups", "source"]
