"""A database of the second release, with work of every kind under way. See make_second_dump.py.

It uses only SQL, commands and pages. What it reads of the outbox, it reads before the upgrade.
"""

import json
from decimal import Decimal
from pathlib import Path

from devenv import procfile
from tests.processes import wait_until
from tests.upgrade.make_dump import INVITATION, PASSWORD
from tests.upgrade.make_second_dump import CALLS, INPUTS, LINK, REFUSED, ROWS, SIGNALS
from tests.upgrade.site import Visitor
from tests.upgrade.stages import (
    assert_still_stored,
    migrate_while_saving,
    stored_rows,
    wrong_flat_rows,
)

DUMP = Path(__file__).with_name("0.2.0.sql")
MIGRATE = ("python", "manage.py", "migrate", "--run-syncdb")

# For each flat table of the library: what it holds, and what it should.
TABLES = {
    "shout": (
        "SELECT title, loud FROM library_flatbook",
        "SELECT title, upper(title) FROM library_book",
    ),
    "blurb": (
        "SELECT title, text FROM library_blurb JOIN library_book ON id = book_id",
        "SELECT title, 'Read ' || title FROM library_book WHERE shelf = 'window'",
    ),
    "label": (
        "SELECT shelf, text FROM library_shelf",
        "SELECT shelf, shelf || ': ' || sum(pages) FROM library_book GROUP BY shelf",
    ),
}
BOOKS = """
SELECT b.id, title, name, upper(title) FROM library_book b JOIN library_writer w ON w.id = writer_id
"""
UNSENT = """
SELECT unnest(keys)::int FROM flatten_outbox WHERE step = 4
UNION SELECT key::int FROM flatten_failure WHERE step = 4
"""
FAILURES = 'SELECT "table", step, key, dead_at IS NOT NULL FROM flatten_failure'
MENDED = ("library.FlatBook", 3, "11", False)  # Its retry was queued, and succeeds.

VERDICTS = {
    "N-1": ("8.5", "85", True),
    "N-2": ("7", "70", False),
    "N-3": ("7.5", "75", True),
    "N-4": ("4", "80", True),
    "N-5": ("-2.25", "-22.5", None),
    "N-6": ("7", None, None),
    "N-7": (None, None, None),
    "N-9": ("2", "20", False),
    "N-10": ("9", "90", True),
}


def test_the_second_release_upgrades_whole_while_people_save(new_site, tmp_path):
    log = tmp_path / "library.log"
    variables = {"DJANGO_SETTINGS_MODULE": "tests.upgrade.library.settings"}
    site, fresh = new_site(LIBRARY_LOG=str(log), **variables), new_site(**variables)
    install = fresh.start(*MIGRATE)
    site.restore(DUMP)
    stored, failures, books = stored_rows(site), set(site.sql(FAILURES)), flat_books(site)
    uncomputed, unsent = wrong_values(site), {key for (key,) in site.sql(UNSENT)}
    assert len(failures) == 11
    assert all(uncomputed.values())

    migrate_while_saving(site)
    assert_still_stored(site, stored)
    assert site.sql("SELECT label FROM flatten_table WHERE paused") == [("reports.MonthlyTags",)]

    site.flatten("resume")
    site.env["LIBRARY_REFUSES"] = json.dumps(REFUSED)
    site.flatten("drain")
    assert set(site.sql(FAILURES)) == failures - {MENDED}
    assert_last_good_values_are_kept(site)
    assert_verdicts_are_kept(site)

    del site.env["LIBRARY_REFUSES"]
    site.sql("ALTER TABLE library_flatbook DROP CONSTRAINT no_drafts")
    site.sql("ALTER TABLE library_shelf DROP CONSTRAINT no_heaps")
    site.sql("UPDATE library_book SET chapters = 1 WHERE id IN %s", INPUTS)
    assert install.wait(timeout=120) == 0
    assert site.schema() == fresh.schema()

    site.flatten("retry")
    address = site.serve()
    site.start(*procfile.command("worker"), "--concurrency=2")
    assert_uploads_finish(site)
    left = "SELECT 1 FROM flatten_outbox UNION ALL SELECT 1 FROM flatten_failure"
    wait_until(lambda: not site.sql(left), timeout=120)
    assert wrong_flat_rows(site) == set()
    assert not any(wrong_values(site).values())
    assert flat_books(site) == set(site.sql(BOOKS))
    site.flatten("verify")

    notes = [json.loads(line) for line in log.read_text().splitlines()]
    called = {name: {each[0] for what, each in notes if what == name} for name in TABLES}
    assert called == uncomputed
    heard = {key for what, keys in notes if what == "signal" for key in keys}
    present = {key for key, *_ in flat_books(site)}
    changed = {key for key, *_ in books ^ flat_books(site)}
    assert unsent > {15, *SIGNALS}
    assert heard >= {key if key in present else -key for key in unsent | changed}
    assert not heard & set(range(17, 29)), "The rebuild finds these as they were."

    # Retried, sent, mended above, and remembered anew by the import that was read.
    for table in ("flatten_failure", "flatten_alert", "library_book", "reports_importchoices"):
        stored.pop(table, None)
    assert_still_stored(site, without_undone_reports(stored))
    assert_pages_show_everything(address)
    assert_imports_can_be_undone(site)


def flat_books(site):
    return set(site.sql("SELECT book_id, title, writer, loud FROM library_flatbook"))


def wrong_values(site):
    """For each function, the first input of the calls whose right result is not stored."""
    return {
        name: {first for first, _ in site.sql(f"({wanted}) EXCEPT ({stored})")}
        for name, (stored, wanted) in TABLES.items()
    }


def without_undone_reports(stored):
    undone = {row["id"] for row in stored["reports_report"] if row["external_id"][:5] == "UNDO-"}
    return {
        table: [
            row
            for row in rows
            if row.get("id" if table == "reports_report" else "report_id") not in undone
        ]
        for table, rows in stored.items()
    }


def assert_last_good_values_are_kept(site):
    loud = "SELECT loud FROM library_flatbook WHERE book_id IN %s ORDER BY book_id"
    assert site.sql(loud, ROWS + CALLS) == [(f"BOOK {key}",) for key in ROWS + CALLS]
    shelves = "SELECT shelf, total FROM library_shelf WHERE shelf LIKE 'own%' ORDER BY shelf"
    assert site.sql(shelves) == [("own 5", 105), ("own 6", 106)]


def assert_verdicts_are_kept(site):
    found = site.sql(
        "SELECT external_id, total_score, percent, passed FROM reports_flatreport "
        "WHERE external_id LIKE 'N-%'"
    )
    assert {name: tuple(rest) for name, *rest in found} == {
        name: (total and Decimal(total), percent and Decimal(percent), passed)
        for name, (total, percent, passed) in VERDICTS.items()
    }


def assert_uploads_finish(site):
    running = "SELECT id FROM reports_upload WHERE state IN ('reading', 'writing', 'undoing')"
    wait_until(lambda: not site.sql(running), timeout=120)
    assert site.sql(
        "SELECT filename, state, created, updated, rejected, removed "
        "FROM reports_upload ORDER BY id"
    ) == [
        ("done.csv", "done", 12, 0, 2, 0),
        ("half-written.csv", "done", 12, 0, 2, 0),
        ("to-be-read.csv", "done", 12, 0, 2, 0),
        ("not-started.csv", "choosing", 0, 0, 0, 0),
        ("half-undone.csv", "undone", 12, 0, 2, 12),
        ("corrections.csv", "done", 1, 2, 0, 0),
    ]
    assert totals(site, "(DONE|HALF|READ|WAIT|UNDO)") == {
        f"{prefix}-{number}": (f"Flat {number}", number + Decimal("1.5"))
        for prefix in ("DONE", "HALF", "READ")
        for number in range(1, 13)
    }


def totals(site, prefix):
    found = site.sql(
        "SELECT external_id, title, "
        "(SELECT sum(score) FROM reports_section WHERE report_id = r.id) "
        "FROM reports_report r WHERE deleted_at IS NULL AND external_id ~ %s",
        f"^{prefix}-",
    )
    return {name: tuple(rest) for name, *rest in found}


def assert_pages_show_everything(address):
    owner = Visitor(address).sign_in("owner", PASSWORD)
    owner.expect("/teams/north/?q=boiler", "Boiler room", "Block A")
    owner.expect("/teams/north/reports/3/", "Café <b>Żółć</b>", "Zoë", "屋根 🏠")
    owner.expect("/teams/north/deleted/", "In the bin")
    owner.expect("/teams/north/templates/", "Yearly inspection")
    owner.expect("/teams/north/export/links/", "Monday's figures")
    owner.expect("/teams/north/import/4/", "not-started.csv", "Flat 1")
    owner.expect("/teams/north/import/2/rejects.csv", "HALF-bad-1", "HALF-bad-99")
    Visitor(address).expect(f"/export/?key=xl-{LINK}", "Boiler room", "Never drained")
    Visitor(address).expect(f"/join/{INVITATION}/", "North")


def assert_imports_can_be_undone(site):
    for team, number in (("south", "6"), ("north", "2")):
        site.run("python", "manage.py", "undo_import", number, "--team", team)
    assert totals(site, "(S|HALF)") == {
        "S-1": ("Before the import", 8),
        "S-2": ("Edited since the import", 6),
    }
