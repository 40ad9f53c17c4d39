import os
from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.backends.signals import connection_created


class BaselinesConfig(AppConfig):
    """BASELINE is "none" for no flattening, or "orm" or "sql" for flattening in the save."""

    name = "benchmarks.baselines"

    def ready(self) -> None:
        from benchmarks.baselines.tasks import WAYS
        from flatten.worker import wakeup
        from reports.models import writing

        connection_created.disconnect(wakeup.watch)
        connection.execute_wrappers.clear()
        if way := WAYS.get(os.environ["BASELINE"]):
            write = writing.write

            def write_and_flatten(team_id: int, *args: Any, **kwargs: Any) -> list[int]:
                created = write(team_id, *args, **kwargs)
                for key in created + [update.pk for update in kwargs.get("updated", ())]:
                    way(key)
                return created

            writing.write = write_and_flatten
