"""What PostgreSQL's errors mean to the engine."""

CANCELLED = "57014"
BLOCKED = "55P03"
DUPLICATE = "23505"
CONTENDED = (BLOCKED, "40P01", "40001")


class Postponed(Exception):
    """The work cannot go on just now, through no fault of any row."""


def sqlstate(error: BaseException) -> str:
    """The code behind one of Django's database errors, from either driver."""
    return getattr(getattr(error.__cause__, "diag", None), "sqlstate", None) or ""
