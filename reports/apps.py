from importlib import import_module

from django.apps import AppConfig

from reports.analysis import redaction


class ReportsConfig(AppConfig):
    name = "reports"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("reports.teams.members")  # Connects its receiver.
        redaction.install()
