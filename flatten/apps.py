from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connections
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class FlattenConfig(AppConfig):
    name = "flatten"
    verbose_name = "Flat tables"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from flatten import tasks  # noqa: F401 - registers the tasks with any Celery app.
        from flatten.checks import check_columns, check_flat_models, check_set_up, check_settings
        from flatten.models.read_only import restrict_admin
        from flatten.worker import wakeup

        checks.register(check_flat_models, checks.Tags.models)
        checks.register(check_settings, checks.Tags.models)
        checks.register(check_set_up, "flatten")
        checks.register(check_columns, checks.Tags.database)
        restrict_admin()
        pre_migrate.connect(detach_status_view, sender=self)
        post_migrate.connect(install_triggers, sender=self)
        connection_created.connect(wakeup.watch)
        for connection in connections.all(initialized_only=True):
            wakeup.watch(connection)


def detach_status_view(using: str, plan: Any = (), **kwargs: Any) -> None:
    from flatten.capture import status_view
    from flatten.sql.errors import Postponed

    if any(migration.app_label == "flatten" for migration, _ in plan):
        try:
            status_view.detach(using)
        except Postponed as reason:
            raise CommandError(reason) from reason


def install_triggers(using: str, verbosity: int = 1, stdout: Any = None, **kwargs: Any) -> None:
    from flatten.capture import install, status_view
    from flatten.sql.errors import Postponed
    from flatten.worker import flags

    flags.reset(connections[using])  # Tests flush between them, and keep no queue.
    try:
        status_view.install(using)
        done = install.sync(using)
    except (Postponed, ImproperlyConfigured) as reason:
        raise CommandError(reason) from reason
    for line in done:
        if verbosity and stdout:
            stdout.write(f"  {line}\n")
