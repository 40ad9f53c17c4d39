import csv
import shutil
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import reset_queries

from reports.importing.applying import Busy, apply
from reports.importing.background import in_background
from reports.importing.batch import DraftBatch
from reports.importing.changes import Changes
from reports.importing.files.cells import quoted
from reports.importing.files.formats import open_table
from reports.importing.files.headings import fold
from reports.importing.options import FIELDS, Options
from reports.importing.reading import Reading
from reports.importing.refusal import FileRefused
from reports.importing.rejects import RejectsFile
from reports.importing.values.dates import ORDERS
from reports.importing.values.numbers import MARKS
from reports.models import Team

FLAGS = {
    "columns": "--map FIELD=COLUMN",
    "sections": "--sections A,B or --map section=COLUMN",
    "date_order": "--date-order dmy, mdy or ymd",
    "decimal": "--decimal point or --decimal comma",
    "encoding": "--encoding NAME",
    "sheet": "--sheet NAME",
}
# How long a batch keeps trying while another transaction holds one of its reports.
LOCK_WAIT = 120


class Command(BaseCommand):
    help = (
        "Imports reports from a CSV, TSV or xlsx file, and updates those whose id the team has. "
        "Exits with 1 if any report is rejected; the others are imported."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", help="the file, or - for standard input")
        add("--team", required=True, metavar="SLUG")
        add("--create-team", action="store_true", help="create the team if it does not exist")
        add(
            "--map",
            action="append",
            default=[],
            metavar="FIELD=COLUMN",
            help=f"take a field from this column; the fields are {', '.join(FIELDS)}",
        )
        add("--sections", default="", metavar="A,B", help="the score columns, for one row a report")
        add("--date-order", choices=list(ORDERS), default="", help="how to read 03/04/2025")
        add("--decimal", choices=[*MARKS, ".", ","], default="", help="how to read 1,234")
        add("--encoding", default="", help="such as cp1250, if the detected one is wrong")
        add("--sheet", default="", help="the sheet to read, in a workbook with several")
        add("--rejects", metavar="FILE", help="also write the rejected rows to this CSV file")

    def handle(self, *args: Any, **given: Any) -> None:
        if hasattr(self.stdout, "reconfigure"):  # a terminal may lack the characters of a file
            self.stdout.reconfigure(errors="backslashreplace")
        team = _team(given["team"], given["create_team"])
        options = Options(
            columns=dict(map(_mapping, given["map"])),
            sections=[name for name in next(csv.reader([given["sections"]]), []) if name.strip()],
            date_order=given["date_order"],
            decimal={".": "point", ",": "comma"}.get(given["decimal"], given["decimal"]),
            encoding=given["encoding"],
            sheet=given["sheet"],
        )
        try:
            with ExitStack() as files:
                reading = Reading(open_table(_opened(given["file"], files), options), options)
                kept = None
                if path := given["rejects"]:
                    if Path(path).exists():
                        raise CommandError(f"{path} exists. Name a new file for the rejects.")
                    kept = files.enter_context(tempfile.TemporaryFile("w+b"))
                counts = self._import(reading, team, kept)
                self._summarise(reading, counts)
                if kept and counts["rejected"]:
                    kept.seek(0)
                    shutil.copyfileobj(kept, files.enter_context(open(path, "wb")))
        except FileRefused as refusal:
            hint = f" Use {FLAGS[refusal.option]}." if refusal.option else ""
            raise CommandError(f"{refusal}{hint} Nothing was imported.") from None
        except OSError as error:
            raise CommandError(f"{error.filename or given['file']}: {error.strerror}.") from None
        if rejected := counts["rejected"]:
            raise CommandError(f"{rejected:,} of {counts.total():,} reports could not be imported.")

    def _import(self, reading: Reading, team: Team, kept: IO[bytes] | None) -> Counter[str]:
        counts: Counter[str] = Counter()
        rejects_file = RejectsFile(reading.table.header)
        if kept:
            kept.write(rejects_file.head().encode())
        for batch in _one_ahead(reading.batches()):
            if team.pk is None:  # only now, so that a refused file leaves no team behind
                team, _ = Team.objects.get_or_create(slug=team.slug, defaults={"name": team.name})
            changes = _apply_retrying(team, batch, counts)
            counts.update(changes.counts)
            for line, reason in changes.faults:
                self.stderr.write(f"Line {line}: {reason}")
            if kept:
                kept.write(rejects_file.rows(changes.rejects).encode())
            if settings.DEBUG:
                reset_queries()  # or else Django keeps every statement in memory
        return counts

    def _summarise(self, reading: Reading, counts: Counter[str]) -> None:
        for remark in reading.table.remarks:
            self.stdout.write(remark)
        if ignored := reading.column_map.ignored:
            self.stdout.write(f"Columns not imported: {', '.join(map(quoted, ignored))}.")
        self.stdout.write(f"Reports: {_listed(counts)}.")


def _team(slug: str, create: bool) -> Team:
    if team := Team.objects.filter(slug=slug).first():
        return team
    if not create:
        raise CommandError(f"There is no team {quoted(slug)}. Add --create-team to create it.")
    team = Team(slug=slug, name=slug)
    try:
        team.clean_fields()
    except ValidationError as error:
        raise CommandError(f"--team: {error.messages[-1]}") from None
    return team


def _mapping(text: str) -> tuple[str, str]:
    name, equals, heading = text.partition("=")
    field = {fold(field): field for field in FIELDS}.get(fold(name))
    if not field or not equals:
        raise CommandError(
            f"--map takes FIELD=COLUMN, not {quoted(text)}. The fields are {', '.join(FIELDS)}."
        )
    return field, heading.strip()


def _opened(path: str, files: ExitStack) -> IO[bytes]:
    file = sys.stdin.buffer if path == "-" else files.enter_context(open(path, "rb"))  # noqa: SIM115
    if file.seekable():
        return file
    copy = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    return copy


def _one_ahead(batches: Iterator[DraftBatch]) -> Iterator[DraftBatch]:
    """Prepares the next batch while PostgreSQL is busy with this one."""
    batch = next(batches, None)  # which reads the whole file, here, where Ctrl-C can stop it
    while batch:
        following = in_background(lambda: next(batches, None))
        try:
            yield batch
        finally:
            wait([following])
        batch = following.result()


def _apply_retrying(team: Team, batch: DraftBatch, counts: Counter[str]) -> Changes:
    deadline = time.monotonic() + LOCK_WAIT
    while time.monotonic() < deadline:
        try:
            return apply(team.pk, batch, who="")
        except Busy:
            time.sleep(0.05)
    raise CommandError(
        f"Another transaction has held these reports for {LOCK_WAIT} s. "
        f"So far: {_listed(counts) or 'nothing'}. Run the command again to import the rest."
    )


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
