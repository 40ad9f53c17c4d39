"""No library: a materialized view, refreshed after each write."""

from contextlib import nullcontext
from typing import Any

from django.db import connection, models

from benchmarks.peers.sources import Named, Scored

CREATE = """
    CREATE MATERIALIZED VIEW with_view_flat AS
    SELECT report.id, author.name AS author_name, coalesce(section_count, 0) AS section_count,
      total, tag_names
    FROM with_view_report AS report
    JOIN with_view_author AS author ON author.id = author_id
    LEFT JOIN (
      SELECT report_id, count(*) AS section_count, sum(score) AS total
      FROM with_view_section GROUP BY 1
    ) AS sections ON sections.report_id = report.id
    LEFT JOIN (
      SELECT report_id, string_agg(name, ';' ORDER BY name) AS tag_names
      FROM with_view_report_tags JOIN with_view_tag AS tag ON tag.id = tag_id GROUP BY 1
    ) AS tags ON tags.report_id = report.id;
    CREATE UNIQUE INDEX ON with_view_flat (id);
    ANALYZE with_view_flat
"""


class Author(Named):
    pass


class Tag(Named):
    pass


class Report(Named):
    author = models.ForeignKey(Author, models.CASCADE)
    tags = models.ManyToManyField(Tag)


class Section(Scored):
    report = models.ForeignKey(Report, models.CASCADE, related_name="sections")


class Flat(models.Model):
    author_name = models.TextField()
    section_count = models.IntegerField()
    total = models.DecimalField(max_digits=14, decimal_places=2)
    tag_names = models.TextField()

    class Meta:
        managed = False

    def __str__(self) -> str:
        return str(self.pk)


saving = nullcontext


def settle() -> None:
    with connection.cursor() as cursor:
        cursor.execute("REFRESH MATERIALIZED VIEW CONCURRENTLY with_view_flat")


def announce(sections: Any) -> None:
    """A refresh reads everything."""


def rebuild() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SET work_mem = '1GB'; SET jit = off; {CREATE}")
