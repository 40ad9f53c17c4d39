from importlib import import_module

from django.apps import AppConfig

from reports import redaction


class ReportsConfig(AppConfig):
    name = "reports"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        for module in "reports.accounts.lockouts", "reports.teams.members":
            import_module(module)  # Connects its receiver.
        redaction.install()
