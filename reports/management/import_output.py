"""What `import_reports` prints."""

from collections import Counter

from reports.importing.files.cells import quoted
from reports.importing.options import ON_CONFLICT
from reports.importing.overview import Column, groups_of
from reports.importing.plan import Step
from reports.importing.values.numbers import UNROUNDED

SETTLE = "\n".join(
    [
        "To import what is held back, say what to do, for all or as ID=CHOICE for one:",
        *(f"  --on-conflict {choice:<8}  {does}" for choice, does in ON_CONFLICT.items()),
    ]
)


def listing(columns: list[Column], used: set[int]) -> str:
    """What the page shows above the first rows."""
    names = [quoted(column.name) for column in columns]
    width = max(map(len, names), default=0)
    lines = ["The columns, and what their first rows hold:"]
    lines += [f"  {name:<{width}}  {c.holds}" for name, c in zip(names, columns, strict=True)]
    for group in groups_of([column for column in columns if column.place not in used]):
        lines.append(f"These have the same answers ({group.holds}): {group.names}.")
    return "\n".join(lines)


def planned(step: Step) -> str:
    report = step.report
    subject = f"about {quoted(report.subject)}" * (report.subject not in ("", report.title))
    about = [quoted(report.title), subject, report.author and quoted(report.author)]
    lines = [
        f"{step.label:<10} {' '.join(str(part) for part in [*about, report.published_on] if part)}"
        f", id {quoted(report.external_id)}: total {step.total}"
        + f", {step.verdict.percent}%" * (step.verdict.percent is not None)
        + f", {step.verdict}" * bool(step.verdict.word)
    ]
    lines += [f"    {step.reason}"] if step.reason else []
    for what, old, new in step.differences:
        lines.append(f"    {what}: {_value(old)} → {_value(new)}")
    return "\n".join(lines)


def fault(line: int, reason: str) -> str:
    return f"Line {line}: {reason}" + " Use --round." * (UNROUNDED in reason)


def summary(counts: Counter[str]) -> str:
    listed = [f"{counts[o]:,} {o}" for o in ("created", "updated", "unchanged", "rejected")]
    held = f", {counts['held']:,} held back" if counts["held"] else ""
    return f"Reports: {', '.join(listed)}{held}."


def shortfall(counts: Counter[str], dry_run: bool) -> str:
    """Empty if every report is in."""
    if not (left_out := counts["rejected"] + counts["held"]):
        return ""
    verb = "would not be" if dry_run else "could not be"
    advice = f" {SETTLE}" if counts["held"] else ""
    return f"{left_out:,} of {counts.total():,} reports {verb} imported.{advice}"


def _value(text: str | None) -> str:
    return "none" if text is None else quoted(text)[1:-1]
