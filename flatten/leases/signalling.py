"""Telling the receivers of `rows_changed`.

Only keys are recorded. Whether a row counts as written or as deleted is looked up just before the
signal is sent, and a table sends one at a time, so a copy that a receiver keeps ends right.
"""

from flatten.drain.trial import Trial
from flatten.leases.functions import Runner
from flatten.leases.values import in_python
from flatten.plan.keys import text_settings
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded

SQL = Blocks(__file__)


class Signals(Trial):
    def __init__(self, target: Target, keys: list[str], runner: Runner) -> None:
        super().__init__(target, [keys])
        self.runner = runner

    def attempt(self, keys: list[str]) -> bool:
        target, key, flat = self.target, self.target.key, self.target.storage
        with bounded(target.alias, **text_settings(target.alias)):
            found = SQL.run(
                target.alias,
                "changed_rows",
                parsed=key.from_text(),
                keys=keys,
                flat=flat.table,
                is_flat_row=key.same("flat", "wanted", flat.key_columns),
                names=", ".join(key.names),
            )
        convert = [in_python(field, target.alias) for field in target.plan.model._meta.pk_fields]
        rows = []
        for exists, *parts in found:
            pk = tuple(each(part) for each, part in zip(convert, parts, strict=True))
            rows.append((pk if len(pk) > 1 else pk[0], exists))
        self.runner(target, 0, rows)
        return True

    rehearse = attempt
