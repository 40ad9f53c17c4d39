"""Telling the receivers of `rows_changed`.

Only keys are recorded. Whether a row counts as written or as deleted is looked up just before the
signal is sent, and a table sends one at a time, so a copy that a receiver keeps ends right.
"""

from typing import Any

from django.db import close_old_connections

from flatten import signals
from flatten.conf import setting
from flatten.errands.errand import Errand, Task, in_python
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


class Signals(Errand):
    is_serial = True

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.size = setting("BATCH_SIZE")

    def pieces(self, keys: list[str]) -> list[list[Task]]:
        target, key, flat = self.target, self.target.key, self.target.storage
        found = SQL.run(
            target.alias,
            "changed_rows",
            parsed=key.selected(key.parsed("key")),
            keys=keys,
            flat=flat.table,
            is_flat_row=key.same("flat", "wanted", flat.key_columns),
            names=", ".join(key.names),
        )
        convert = [in_python(field, target.alias) for field in target.plan.model._meta.pk_fields]
        tasks = []
        for text, exists, *parts in found:
            pk = tuple(each(part) for each, part in zip(convert, parts, strict=True))
            tasks.append(Task(text, (pk if len(pk) > 1 else pk[0], exists)))
        return [tasks]

    def perform(self, tasks: list[Task]) -> list[Any]:
        if self.has_own_process:
            close_old_connections()
        rows = [task.arguments for task in tasks]
        answers = signals.rows_changed.send_robust(
            self.target.plan.model,
            written=[pk for pk, exists in rows if exists],
            deleted=[pk for pk, exists in rows if not exists],
        )
        for _, answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return [None] * len(tasks)
