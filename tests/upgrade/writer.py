"""A web process of the first release that goes on saving reports during the upgrade.

These are the statements that its form sends, in its order. They name only the columns that it
knows, so a new column needs a default in the database, and an old one has to stay.
"""

import json
import threading
from contextlib import closing
from itertools import count
from uuid import uuid4

import psycopg2

TEAM = 1
COLUMNS = "team_id, external_id, title, author_id, published_on, version, submission"
SECTION_COLUMNS = "name, max_score, position, report_id, score, notes"


class Writer(threading.Thread):
    """Inside `with`, it creates and edits reports, and deletes every third. Any error is raised."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self.url = url
        self.stopping = threading.Event()
        self.error = None
        self.titles = {}  # Of the reports that it has saved and not deleted, by their id.

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self.join(60)
        if self.error:
            raise AssertionError("A write of the first release failed.") from self.error
        assert not self.is_alive()

    def run(self):
        try:
            with closing(psycopg2.connect(self.url)) as connection:
                for number in count():
                    self.save(connection, number)
                    if self.stopping.wait(0.01):
                        return
        except Exception as error:
            self.error = error

    def save(self, connection, number):
        name, cursor = f"W-{number}", connection.cursor()
        with connection:
            pk = create(cursor, name, author=f"Writer {number % 7}", tag=f"shift {number % 5}")
        with connection:
            edit(cursor, pk, title=f"Edited {number}")
        if number % 3 == 2:
            with connection:
                delete(cursor, pk)
        else:
            self.titles[name] = f"Edited {number}"


def label(cursor, table, name):
    find = f"SELECT id, team_id, name FROM {table} WHERE team_id = %s AND name IN (%s)"
    cursor.execute(find, [TEAM, name])
    if not cursor.rowcount:
        insert = f"INSERT INTO {table} (team_id, name) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        cursor.execute(insert, [TEAM, name])
        cursor.execute(find, [TEAM, name])
    return cursor.fetchone()[0]


def create(cursor, name, author, tag):
    author_id, tag_id = label(cursor, "reports_author", author), label(cursor, "reports_tag", tag)
    cursor.execute(
        f"INSERT INTO reports_report ({COLUMNS}) VALUES (%s, %s, %s, %s, %s, %s, %s) "
        "RETURNING id, version",
        [TEAM, name, "New", author_id, "2026-06-01", 1, str(uuid4())],
    )
    pk, _ = cursor.fetchone()
    cursor.execute(
        "INSERT INTO reports_report_tags (report_id, tag_id) VALUES (%s, %s)", [pk, tag_id]
    )
    cursor.execute(
        f"INSERT INTO reports_section ({SECTION_COLUMNS}) SELECT * FROM UNNEST(%s::varchar[], "
        "%s::numeric[], %s::integer[], %s::bigint[], %s::numeric[], %s::text[])",
        [["Pipes", "Valves"], [5, None], [0, 1], [pk, pk], [4.5, 3], ["", "Stiff"]],
    )
    add_revision(cursor, pk, None)
    return pk


def edit(cursor, pk, title):
    cursor.execute(f"SELECT {COLUMNS} FROM reports_report WHERE id = %s FOR NO KEY UPDATE", [pk])
    team, name, old_title, author, day, version, submission = cursor.fetchone()
    cursor.execute(
        f"UPDATE reports_report SET ({COLUMNS}) = (%s, %s, %s, %s, %s, %s, %s) WHERE id = %s",
        [team, name, title, author, day, version + 1, submission, pk],
    )
    cursor.execute(
        f"SELECT id, {SECTION_COLUMNS} FROM reports_section WHERE report_id = %s "
        "ORDER BY position, id",
        [pk],
    )
    cursor.execute(
        f"INSERT INTO reports_section (id, {SECTION_COLUMNS}) VALUES (%s, %s, %s, %s, %s, %s, %s) "
        "ON CONFLICT (id) DO UPDATE SET name = EXCLUDED.name, score = EXCLUDED.score, "
        "max_score = EXCLUDED.max_score, notes = EXCLUDED.notes, position = EXCLUDED.position",
        [cursor.fetchone()[0], "Pipes", 5, 0, pk, 2, ""],
    )
    differences = [["Title", old_title, title], ["Score of “Pipes”", "4.50", "2.00"]]
    add_revision(cursor, pk, json.dumps(differences))


def add_revision(cursor, pk, differences):
    cursor.execute(
        "INSERT INTO reports_revision (report_id, at, who, via, differences) "
        "VALUES (%s, DEFAULT, %s, %s, %s) RETURNING id, at",
        [pk, "editor", "form", differences],
    )


def delete(cursor, pk):
    cursor.execute("SELECT id FROM reports_report WHERE id IN (%s) FOR UPDATE", [pk])
    for table in ("reports_report_tags", "reports_section", "reports_revision"):
        cursor.execute(f"DELETE FROM {table} WHERE report_id IN (%s)", [pk])
    cursor.execute("DELETE FROM reports_report WHERE id IN (%s)", [pk])
