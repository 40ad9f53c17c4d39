import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.database import Database
from benchmarks.lab import LOGS, Lab
from benchmarks.results import Row, expect

REPORTS = 30_000
# With what follows from them alone. The file has no pass marks and no checklists.
IN_THE_FILE = ["external_id", "title", "author_name", "subject_name", "published_on", "tags"]
IN_THE_FILE += ["section_names", "section_scores", "section_maximums", "section_notes"]
IN_THE_FILE += ["section_count", "total_score", "max_total", "percent", "search_text"]
EXPORT = """
    COPY (
      SELECT external_id AS id, title, author_name AS author, published_on,
        array_to_string(tags, ';') AS tags, section, score, max_score, notes,
        subject_name AS subject
      FROM reports_flatreport,
        unnest(section_names, section_scores, section_maximums, section_notes)
        WITH ORDINALITY AS cell (section, score, max_score, notes, position)
      WHERE report_id <= {reports} ORDER BY report_id, position
    ) TO STDOUT (FORMAT csv, HEADER)
"""


def write_file(lab: Lab, database: Database) -> Path:
    path = LOGS / "import.csv"
    with path.open("wb") as file, database.connection.cursor() as cursor:
        cursor.copy_expert(EXPORT.format(reports=min(lab.size, REPORTS)), file)
    return path


def import_command(path: Path, team: str) -> list[str]:
    return ["python", "manage.py", "import_reports", str(path), "--team", team, "--create-team"]


def importing(lab: Lab) -> Iterator[Row]:
    """import_reports, on a CSV file of up to 30,000 new reports with one row a section.

    The whole command, start-up included, while the Procfile's worker flattens what it writes.
    """
    reports = min(lab.size, REPORTS)
    content = f"""
        SELECT count(*), sum(hashtextextended(({", ".join(IN_THE_FILE)})::text, 0))
        FROM reports_flatreport WHERE report_id
    """
    with lab.site() as site, site.worker():
        database, path = site.database, write_file(lab, site.database)
        expected = database.run(f"{content} <= {reports}")
        started = time.perf_counter()
        with site.process(import_command(path, "imported")) as process:
            expect("the status of import_reports", process.wait(600), 0)
            imported = time.perf_counter() - started
        database.wait_drained()
        flattened = time.perf_counter() - started
        expect("the imported reports", database.run(f"{content} > {lab.size}"), expected)
    yield Row("until the command ends", 5 * reports / imported, "sections/s", "one run")
    yield Row("until all the tables are right", 5 * reports / flattened, "sections/s", "one run")
