"""What a project declares its flat tables with. The engine's own tables are in submodules."""

from flatten.models import alerts, failures, outbox, tables  # noqa: F401 - so Django finds them.
from flatten.models.declaration import FlatModel, derived, groups, source
from flatten.models.queryset import FlatQuerySet

__all__ = ["FlatModel", "FlatQuerySet", "derived", "groups", "source"]
