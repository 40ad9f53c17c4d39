"""What `import_reports` prints."""

from collections import Counter

from reports.importing.files.cells import quoted
from reports.importing.plan import Step
from reports.importing.values.numbers import UNROUNDED

SETTLE = (
    "To import what is held back, use --on-conflict merge, which keeps what the file lacks, or "
    "--on-conflict replace, which removes it. If the file's ids are only row numbers, use --map id="
)


def planned(step: Step) -> str:
    report = step.report
    subject = f"about {quoted(report.subject)}" * (report.subject not in ("", report.title))
    about = [quoted(report.title), subject, report.author and quoted(report.author)]
    lines = [
        f"{step.label:<10} {' '.join(str(part) for part in [*about, report.published_on] if part)}"
        f", id {quoted(report.external_id)}: total {step.total}"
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
