"""The steps by which a change reaches a flat table, and the table that each one keeps right."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from flatten.plan.keys import GROUP_KEY, Key, Keyed
from flatten.plan.storage import Storage
from flatten.sql.blocks import Blocks

if TYPE_CHECKING:
    from flatten.plan.compiled import Plan

SQL = Blocks(__file__)


class Step(IntEnum):
    """Each has its own keys, queues and failures. Triggers queue only the first."""

    ROWS = 0  # By source key: the flat rows, or the inputs of groups or windows.
    TOTALS = 1  # By group: drops emptied groups, and recounts those that have drifted.
    GROUPS = 2  # By group: a grouped table's flat rows.
    PARTITIONS = 1  # By partition: its windows.
    WINDOWED = 2  # By flat key: the flat rows of a table with windows.
    CALLS = 3  # By flat key: the columns that are computed in Python.
    SIGNALS = 4  # By flat key: the changes that receivers have yet to hear of.

    @property
    def runs_python(self) -> bool:
        """The host's functions run under a lease, outside any transaction."""
        return self >= Step.CALLS


@dataclass(frozen=True, eq=False)
class Target:
    plan: "Plan"
    step: Step
    key: Key
    storage: Storage
    rows: str  # Every row as it should be, in a form that suits looking a few up.
    dense_rows: str  # The same, in a form that suits a whole range of keys.
    origin: Keyed  # Where the keys of those rows come from.
    stored: Keyed

    @property
    def alias(self) -> str:
        return self.plan.alias

    @property
    def label(self) -> str:
        return self.plan.label

    @property
    def is_flat(self) -> bool:
        return self is self.plan.flat_target

    @property
    def is_by_group(self) -> bool:
        """Whether each of its keys stands for many source rows: a group or a partition."""
        return self.key is GROUP_KEY

    @property
    def row_key(self) -> Key:
        """That of one row in `storage`. With `each`, a source's key has several flat rows."""
        return self.plan.flat_key if self.is_flat else self.key

    @property
    def source_key_from_text(self) -> str:
        """A select list for the source row behind the text `key`, unless that is a group's."""
        key = self.plan.key
        return key.selected(self.key.parsed("key")[: len(key.names)])

    def source_keys(self, keys: list[str]) -> dict[str, str]:
        """The same in Python, from one text to the other."""
        if not (keys and self.plan.has_position) or self.step == Step.ROWS or self.is_by_group:
            return {key: key for key in keys}
        parts = {"parsed": self.source_key_from_text, "text": self.plan.key.text("source")}
        return dict(SQL.run(self.alias, "source_keys", keys=keys, **parts))

    @property
    def failed(self) -> Keyed:
        parsed = self.key.from_text()
        return Keyed(SQL.render("failed_keys", parsed=parsed, label=self.label, step=self.step))

    def key_page(self, after: str, limit: str, until: str = "NULL") -> str:
        """The next keys of the origin, and of rows and failures that may have outlived theirs."""
        return self.key.page([self.origin, self.stored, self.failed], after, limit, until)
