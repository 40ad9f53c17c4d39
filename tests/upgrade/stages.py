"""What the upgrade of each release goes through, by SQL and commands alone."""

import re

from tests.upgrade.writer import Writer

# Tables that a later version may lay out as it likes. What counts is that their work gets done.
WORKING_TABLES = [
    "auth_permission",
    "django_content_type",
    "flatten_(?!action|alert|failure).*",
    "library_(blurb|flatbook|shelf)",
    "reports_(flatreport|monthly.*)",
    "reports_upload(batch|chunk|journal|rejects)",
]
UPLOAD_COLUMNS = ("id", "team_id", "user_id", "filename", "size", "uploaded_at")

FLAT_ROWS = """
SELECT report_id, team_id, external_id, title, author_name, published_on, tags, section_count,
  total_score
FROM reports_flatreport
"""
SOURCE_ROWS = """
SELECT r.id, r.team_id, external_id, title, a.name, published_on,
  ARRAY(
    SELECT name::text FROM reports_tag t JOIN reports_report_tags l ON l.tag_id = t.id
    WHERE l.report_id = r.id ORDER BY name
  ),
  (SELECT count(*) FROM reports_section WHERE report_id = r.id),
  (SELECT sum(score) FROM reports_section WHERE report_id = r.id)
FROM reports_report r LEFT JOIN reports_author a ON a.id = r.author_id
WHERE to_jsonb(r) ->> 'deleted_at' IS NULL -- The first release has no such column.
"""


def is_kept(table):
    return not re.fullmatch("|".join(WORKING_TABLES), table)


def stored_rows(site):
    stored = {table: site.rows(table) for table in site.tables() if is_kept(table)}
    uploads = stored["reports_upload"]
    stored["reports_upload"] = [{name: row[name] for name in UPLOAD_COLUMNS} for row in uploads]
    return {table: rows for table, rows in stored.items() if rows}


def assert_still_stored(site, stored):
    for table, rows in stored.items():
        now = [{name: row[name] for name in rows[0]} for row in site.rows(table)]
        assert [row for row in rows if row not in now] == [], f"{table} has lost or changed these."


def wrong_flat_rows(site):
    """The keys of the rows that are missing, left over or different."""
    differences = f"({FLAT_ROWS} EXCEPT {SOURCE_ROWS}) UNION ({SOURCE_ROWS} EXCEPT {FLAT_ROWS})"
    return {row[0] for row in site.sql(differences)}


def migrate_while_saving(site):
    applied = "SELECT app || '.' || name FROM django_migrations"
    released = set(site.sql(applied))
    with Writer(site.url) as writer:
        printed = site.run("python", "-m", "tests.upgrade.paced_migrate")
    moments = [
        "before the migrations",
        *(f"after {name}" for (name,) in set(site.sql(applied)) - released),
        "before finishing flatten",
        "before finishing auth",
    ]
    assert [moment for moment in moments if f"Saved {moment}." not in printed] == []
    saved = "SELECT external_id, title FROM reports_report WHERE external_id LIKE 'W-%'"
    assert dict(site.sql(saved)) == writer.titles
