"""The names of what is installed in the database for a flat table."""

import re

from flatten.sql.transactions import digest

ANY_PREFIX = "flatten_[a-z0-9]*_[0-9a-f]{8}_"


def prefix(label: str) -> str:
    readable = re.sub(r"[^a-z0-9]", "", label.lower().rpartition(".")[2])[:20]
    return f"flatten_{readable}_{digest(label)[:8]}_"


def trigger_function(label: str, table: str) -> str:
    return prefix(label) + digest(table)[:8]


def pending_function(label: str) -> str:
    return f"{prefix(label)}pending"


def lock_view(label: str) -> str:
    return f"{prefix(label)}lock"


def last_entry(label: str) -> str:
    """The setting in which a transaction's triggers remember what they recorded last."""
    return f"flatten.last_{digest(label)}"


def workspace_table(label: str, plan_digest: str, job: str) -> str:
    return f"{prefix(label)}{plan_digest[:8]}_{job}"
