"""FlatReport in hand-written SQL: a baseline, and what every result is checked against.

`keys` is the rest of a condition on the report's key, such as `BETWEEN 1 AND 5000`.
"""

import re
from collections.abc import Iterable
from pathlib import Path

FILE = Path(__file__).with_suffix(".sql")
BLOCKS = dict(re.findall(r"-- name: (\w+)\n(.*?)(?=\n-- name: |\Z)", FILE.read_text(), re.S))
FORMS = ("grouped", "lateral")
ALL = "IS NOT NULL"
SETTINGS = "SET work_mem = '1GB'; SET jit = off"
COLUMNS = (
    *("report_id", "team_id", "published_on", "section_count", "total_score", "external_id"),
    *("title", "author_name", "tags", "section_names", "section_scores", "section_maximums"),
    *("section_notes", "search_text", "subject_name", "pass_mark", "max_total", "percent"),
    *("passed", "incomplete", "failed_critical", "unanswered", "template_id"),
)
NAMES = ", ".join(COLUMNS)


def among(keys: Iterable[int]) -> str:
    return f"= ANY ('{{{','.join(map(str, keys))}}}'::bigint[])"


def select(keys: str = ALL, form: str = "grouped") -> str:
    search_text = BLOCKS["search_text"].replace("{lines}", BLOCKS["lines"])
    sql = BLOCKS[form].replace("{search_text}", search_text).replace("{result}", BLOCKS["result"])
    return sql.replace("{keys}", keys)


def insert(keys: str = ALL, form: str = "grouped") -> str:
    return f"INSERT INTO reports_flatreport ({NAMES})\n{select(keys, form)}"


def upsert(keys: str, form: str) -> str:
    assignments = ", ".join(f"{column} = excluded.{column}" for column in COLUMNS[1:])
    return f"{insert(keys, form)} ON CONFLICT (report_id) DO UPDATE SET {assignments}"


def wrong_keys(keys: str = ALL, form: str = "grouped") -> str:
    """Some keys whose flat row is wrong, missing or left over."""
    return f"""
        SELECT report_id FROM ({select(keys, form)}) AS wanted ({NAMES})
        FULL JOIN (SELECT {NAMES} FROM reports_flatreport WHERE report_id {keys}) AS stored
          USING (report_id)
        WHERE wanted::text IS DISTINCT FROM stored::text ORDER BY 1 LIMIT 5
    """
