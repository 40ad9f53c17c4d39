"""A database of the first release, upgraded while people save. make_dump.py says what it holds.

It uses only SQL, commands and pages, and looks only at the columns that the release had.
"""

from decimal import Decimal
from pathlib import Path

from devenv import procfile
from tests.processes import wait_until
from tests.upgrade.make_dump import INVITATION, PASSWORD
from tests.upgrade.site import Visitor
from tests.upgrade.stages import (
    assert_still_stored,
    migrate_while_saving,
    stored_rows,
    wrong_flat_rows,
)

DUMP = Path(__file__).with_name("0.1.0.sql")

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
    address = site.serve()
    assert_failures_are_known_and_retryable(site)

    assert install.wait(timeout=120) == 0
    assert site.schema() == fresh.schema()

    site.start(*procfile.command("worker"), "--concurrency=1")
    assert_uploads_finish(site)
    wait_until(lambda: not wrong_flat_rows(site))
    site.flatten("verify")

    del stored["flatten_failure"], stored["flatten_alert"]  # Retried, and sent.
    assert_still_stored(site, stored)
    assert_pages_show_everything(address)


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
    viewer = Visitor(address).sign_in("viewer", PASSWORD)
    viewer.expect("/teams/north/?q=boiler", "Boiler room", "Ada King")
    viewer.expect("/teams/north/reports/1/", "Boiler room", "heating; urgent", "editor")
    viewer.expect("/teams/north/reports/3/", "Café <b>Żółć</b>", "Zoë", "屋根 🏠")

    editor = Visitor(address).sign_in("editor", PASSWORD)
    editor.expect("/teams/south/members/", "owner", "editor")
    editor.expect("/teams/south/templates/", "Yearly inspection")
    editor.expect("/teams/north/import/4/", "not-started.csv", "Flat 1")
    for team, number, prefix in [("south", 1, "DONE"), ("north", 2, "HALF"), ("south", 3, "READ")]:
        editor.expect(f"/teams/{team}/import/{number}/", "above its maximum")
        rejects = f"/teams/{team}/import/{number}/rejects.csv"
        editor.expect(rejects, f"{prefix}-bad-1", f"{prefix}-bad-99")

    Visitor(address).expect(f"/join/{INVITATION}/", "North")
