"""What a project declares its flat tables with. The engine's own tables are in submodules."""

from flatten.models import alerts, failures, outbox, tables  # noqa: F401 - so Django finds them.
from flatten.models.declaration import FlatModel, derived, groups, source
from flatten.models.queryset import FlatQuerySet
from flatten.plan.call import Call
from flatten.plan.orm.element import Element
from flatten.plan.orm.series import Series
from flatten.plan.orm.today import Today

__all__ = [
    "Call",
    "Element",
    "FlatModel",
    "FlatQuerySet",
    "Series",
    "Today",
    "derived",
    "groups",
    "source",
]
