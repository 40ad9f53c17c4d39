"""The `FLATTEN` setting. Times are in seconds."""

from typing import Any

from django.conf import settings

DEFAULTS: dict[str, Any] = {
    "MAX_ATTEMPTS": 5,
    "RETRY_DELAY": 10,
    "DEAD_LETTER_QUEUE": None,
    "BATCH_SIZE": 1000,
    "STATEMENT_TIMEOUT": 30,
    "IDLE_TIMEOUT": 15,
    "WAKE_UPS": True,
    "SWEEP_INTERVAL": 1,
    "LAG_THRESHOLD": 300,
    "VERIFY_INTERVAL": 24 * 60 * 60,
    "METRICS_TOKEN": None,
}


def setting(name: str) -> Any:
    return getattr(settings, "FLATTEN", {}).get(name, DEFAULTS[name])
