"""What the engine's migrations share."""

from collections.abc import Callable
from typing import Any

from django.db.migrations.operations.base import Operation

from flatten.capture.lock_retry import BRIEFLY, until_locked
from flatten.sql.transactions import bounded


def on_postgresql(statement):
    def run(apps, schema_editor):
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(statement, params=None)

    return run


class Briefly(Operation):
    """A migration's operation on a table that writers use. Its migration must not be atomic."""

    def __init__(self, operation: Operation) -> None:
        self.operation = operation

    def describe(self) -> str:
        return self.operation.describe()

    def state_forwards(self, app_label: str, state: Any) -> None:
        self.operation.state_forwards(app_label, state)

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        self.run(self.operation.database_forwards, app_label, schema_editor, *states)

    def database_backwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        self.run(self.operation.database_backwards, app_label, schema_editor, *states)

    def run(self, step: Callable[..., None], app_label: str, editor: Any, *states: Any) -> None:
        def attempt(number: int) -> None:
            with bounded(editor.connection.alias, lock_timeout=BRIEFLY["lock_timeout"]):
                step(app_label, editor, *states)

        if editor.connection.vendor == "postgresql":
            until_locked(app_label, attempt)
        else:
            step(app_label, editor, *states)
