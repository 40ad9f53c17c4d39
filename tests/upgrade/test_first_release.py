"""A database of the first release, upgraded while people save. make_dump.py says what it holds.

It uses only SQL, commands and pages, and looks only at the columns that the release had.
"""

from decimal import Decimal
from pathlib import Path

from devenv import procfile
from devenv.server import HOST, accepts_connections, free_port
from tests.processes import wait_until
from tests.upgrade.make_dump import INVITATION, PASSWORD
from tests.upgrade.site import Visitor
from tests.upgrade.writer import Writer

DUMP = Path(__file__).with_name("0.1.0.sql")

# Tables that a later version may lay out as it likes. What counts is that their work gets done.
WORKING_TABLES = {
    "auth_permission",
    "django_content_type",
    "flatten_keylock",
    "flatten_outbox",
    "flatten_table",
    "flatten_tally",
    "flatten_verification",
    "reports_flatreport",
    "reports_uploadbatch",
    "reports_uploadchunk",
    "reports_uploadrejects",
}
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
"""
DEAD_LETTER, RETRYING = 4, 5  # The reports that the constraint `no_drafts` keeps out.


def test_the_first_release_upgrades_whole_while_people_save(new_site):
    site, fresh = new_site(), new_site()
    install = fresh.start("python", "manage.py", "migrate")
    site.restore(DUMP)
    stored = stored_rows(site)
    assert wrong_flat_rows(site) > {DEAD_LETTER, RETRYING}  # The rest are pending.

    migrate_while_saving(site)
    assert_still_stored(site, stored)

    site.flatten("drain")
    port = free_port()
    web = site.start(*procfile.command("web"), f"--bind={HOST}:{port}", "--workers=1")
    assert_failures_are_known_and_retryable(site)

    assert install.wait(timeout=120) == 0
    assert site.schema() == fresh.schema()

    site.start(*procfile.command("worker"), "--concurrency=1")
    assert_uploads_finish(site)
    wait_until(lambda: not wrong_flat_rows(site))
    site.flatten("verify")

    wait_until(lambda: web.poll() is not None or accepts_connections(port))
    del stored["flatten_failure"], stored["flatten_alert"]  # Retried, and sent.
    assert_still_stored(site, stored)
    assert_pages_show_everything(f"http://{HOST}:{port}")


def stored_rows(site):
    stored = {table: site.rows(table) for table in site.tables() - WORKING_TABLES}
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


def assert_failures_are_known_and_retryable(site):
    assert site.status() == {"pending": 0, "retrying": 1, "dead": 1, "triggers": "ok"}
    assert wrong_flat_rows(site) == {DEAD_LETTER, RETRYING}
    last_good = "SELECT report_id, title FROM reports_flatreport WHERE report_id IN %s"
    titles = dict(site.sql(last_good, (DEAD_LETTER, RETRYING)))
    assert titles == {DEAD_LETTER: "Roof", RETRYING: "Cellar"}

    site.sql("ALTER TABLE reports_flatreport DROP CONSTRAINT no_drafts")
    site.flatten("retry")
    site.flatten("drain")
    assert site.status() == {"pending": 0, "retrying": 0, "dead": 0, "triggers": "ok"}
    assert wrong_flat_rows(site) == set()


def assert_uploads_finish(site):
    """Redis holds no message for them, so the worker has to find them by itself."""
    running = "SELECT id FROM reports_upload WHERE state NOT IN ('choosing', 'done', 'failed')"
    wait_until(lambda: not site.sql(running), timeout=60)
    assert site.sql(
        "SELECT filename, state, created, updated, unchanged, rejected "
        "FROM reports_upload ORDER BY id"
    ) == [
        ("done.csv", "done", 12, 0, 0, 2),
        ("half-written.csv", "done", 12, 0, 0, 2),
        ("being-read.csv", "done", 12, 0, 0, 2),
        ("not-started.csv", "choosing", 0, 0, 0, 0),
    ]
    imported = """
        SELECT external_id, title, (SELECT count(*) FROM reports_revision WHERE report_id = r.id),
          (SELECT sum(score) FROM reports_section WHERE report_id = r.id)
        FROM reports_report r WHERE external_id ~ '^(DONE|HALF|READ|WAIT)-'
    """
    assert sorted(site.sql(imported)) == sorted(
        (f"{prefix}-{number}", f"Flat {number}", 1, number + Decimal("1.5"))
        for prefix in ("DONE", "HALF", "READ")
        for number in range(1, 13)
    )


def assert_pages_show_everything(address):
    def assert_shown(visitor, path, *texts):
        page = visitor.open(path)
        assert [text for text in texts if text not in page] == [], f"{path} lacks these."

    viewer = Visitor(address).sign_in("viewer", PASSWORD)
    assert_shown(viewer, "/teams/north/?q=boiler", "Boiler room", "Ada King")
    assert_shown(viewer, "/teams/north/reports/1/", "Boiler room", "heating; urgent", "editor")
    assert_shown(viewer, "/teams/north/reports/3/", "Café <b>Żółć</b>", "Zoë", "屋根 🏠")

    editor = Visitor(address).sign_in("editor", PASSWORD)
    assert_shown(editor, "/teams/south/members/", "owner", "editor")
    assert_shown(editor, "/teams/south/templates/", "Yearly inspection")
    assert_shown(editor, "/teams/north/import/4/", "not-started.csv", "Flat 1")
    for team, number, prefix in [("south", 1, "DONE"), ("north", 2, "HALF"), ("south", 3, "READ")]:
        assert_shown(editor, f"/teams/{team}/import/{number}/", "above its maximum")
        rejects = f"/teams/{team}/import/{number}/rejects.csv"
        assert_shown(editor, rejects, f"{prefix}-bad-1", f"{prefix}-bad-99")

    assert_shown(Visitor(address), f"/join/{INVITATION}/", "North")
