"""Flattening one report at a time: inside the request, or in a task of its own."""

from typing import Any

from celery import shared_task
from django.db import connection
from django.db.models import Model, Value

from benchmarks.baselines import handwritten
from reports.models import FlatReport, Report
from reports.models.folding import Folded
from reports.models.verdict import verdict_of

UPSERT = handwritten.upsert("= %s", "lateral")


def with_orm(key: int) -> None:
    """As the textbook has it: load the report, work out the columns, save the row."""
    report = Report.objects.select_related("author", "subject").get(pk=key)
    sections = list(report.sections.all())
    tags = list(report.tags.order_by("name").values_list("name", flat=True))
    names, notes = [s.name for s in sections], [s.notes for s in sections]
    scores = [s.score for s in sections if s.score is not None]
    author = report.author.name if report.author else None
    subject = report.subject.name if report.subject else None
    maximums: list[Any] = [s.max_score for s in sections if s.score is not None]
    maximum = sum(maximums) if maximums and None not in maximums else None
    verdict = verdict_of(sections, report.pass_mark)
    lines = [report.title, report.external_id, *filter(None, [author, subject])]
    lines += ["\x01".join(part) for part in (tags, names, notes, [report.comment])]
    columns = {
        "team_id": report.team_id,
        "published_on": report.published_on,
        "section_count": len(sections),
        "total_score": sum(scores) if scores else None,
        "external_id": report.external_id,
        "title": report.title,
        "author_name": author,
        "subject_name": subject,
        "max_total": maximum,
        "percent": verdict.percent,
        "pass_mark": report.pass_mark,
        "passed": verdict.passed,
        "incomplete": verdict.incomplete,
        "failed_critical": list(verdict.failed_critical),
        "unanswered": list(verdict.unanswered),
        "template_id": report.template_id,
        "tags": tags,
        "section_names": names,
        "section_scores": [s.score for s in sections],
        "section_maximums": [s.max_score for s in sections],
        "section_notes": notes,
        "search_text": Folded(Value("\x01".join(lines))),
    }
    # A flat table's own save() refuses.
    Model.save(FlatReport(report_id=key, **columns))


def with_sql(key: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(UPSERT, [key])


WAYS = {"orm": with_orm, "sql": with_sql}


@shared_task(ignore_result=True)
def flatten_report(way: str, key: int) -> None:
    WAYS[way](key)
