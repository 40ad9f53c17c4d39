import gc
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.utils import timezone

from reports.importing.applying import apply, rehearse
from reports.importing.batch import DraftBatch
from reports.importing.changes import Changes
from reports.importing.files.cells import quoted
from reports.importing.files.formats import open_table
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.overview import ROWS, columns_of
from reports.importing.reading import Reading
from reports.importing.refusal import FileRefused
from reports.importing.rejects import RejectsFile, origin_of
from reports.importing.remembering import inherited, remember
from reports.importing.values.column_map import ColumnMap
from reports.management import import_options
from reports.management.import_output import fault, listing, planned, shortfall, summary
from reports.management.locked_step import locked_step
from reports.models import Team, Upload


class Command(BaseCommand):
    help = (
        "Imports reports from a CSV file or a workbook, and updates those whose id the team has. "
        "Exits with 1 if any report is rejected or held back; the others are imported."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", help="the file, or - for standard input")
        add("--team", required=True, metavar="SLUG")
        add("--create-team", action="store_true", help="create the team if it does not exist")
        add("--dry-run", action="store_true", help="print what would change, and write nothing")
        add("--rejects", metavar="FILE", help="also write the rejected rows to this CSV file")
        import_options.add_flags(parser)

    def create_parser(self, *args: Any, **kwargs: Any) -> Any:
        parser: Any = super().create_parser(*args, **kwargs)
        parse = parser.parse_args
        parser.parse_args = lambda args: parse(import_options.with_words_attached(args))
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        # Millions of cells and no cycles: the collector's usual pace takes a tenth of the time.
        gc.freeze()
        gc.set_threshold(50_000)
        super().run_from_argv(argv)

    def handle(self, *args: Any, **given: Any) -> None:
        if hasattr(self.stdout, "reconfigure"):  # a terminal may lack the characters of a file
            self.stdout.reconfigure(errors="backslashreplace")
        team = _team(given["team"], given["create_team"])
        options = import_options.options_of(given)
        if given["rejects"] and Path(given["rejects"]).exists():
            raise CommandError(f"{given['rejects']} exists. Name a new file for the rejects.")
        with import_options.opened(given["file"]) as file:
            table = open_table(file, options)
            options = inherited(options, origin_of(team.pk, table))
            reading = _reading(team, table, options)
            if given["dry_run"]:
                counts = self._rehearse(reading, team)
            else:
                name = Path(given["file"]).name.encode(errors="replace").decode()[:255]
                upload = Upload(
                    filename="standard input" if name == "-" else name,
                    size=0,  # of the stored file, and this one is not stored
                    by_command=True,
                    options=asdict(options),
                )
                counts = self._import(reading, team, upload)
                if given["rejects"] and upload.left_out:
                    _write_rejects(upload, given["rejects"])
        if problem := shortfall(counts, given["dry_run"]):
            raise CommandError(problem)

    def _rehearse(self, reading: Reading, team: Team) -> Counter[str]:
        counts: Counter[str] = Counter()
        for batch in reading.batches():
            changes = rehearse(team.pk, batch)
            counts.update(changes.counts)
            for step in changes.steps:
                self.stdout.write(planned(step))
            for line, reason in changes.rejections:
                self.stdout.write(f"Rejected   {fault(line, reason)}")
        self._summarise(reading, counts, "This was a dry run, and nothing was written.")
        return counts

    def _import(self, reading: Reading, team: Team, upload: Upload) -> Counter[str]:
        counts: Counter[str] = Counter()
        batches = reading.batches()
        batch = next(batches, None)
        # Only now, so that a refused file leaves nothing behind.
        upload.team, _ = Team.objects.get_or_create(slug=team.slug, defaults={"name": team.name})
        upload.state, upload.due_at = Upload.State.COMMAND, timezone.now() + Upload.KEPT
        remember(upload, reading)
        upload.save()
        end, reader = Upload.State.FAILED, ThreadPoolExecutor(1)
        ahead: list[Future[DraftBatch | None]] = []

        def read_next() -> None:
            """During a commit, the longest that Python has nothing to do."""
            ahead.append(reader.submit(next, batches, None))

        try:
            while batch:
                changes = locked_step(upload, partial(_apply, upload, batch), read_next)
                counts.update(changes.counts)
                for line, reason in changes.faults:
                    self.stderr.write(fault(line, reason))
                batch = ahead.pop().result()
            end = Upload.State.DONE
        finally:
            reader.shutdown()
            with suppress(DatabaseError):  # an outage, which is the error to show
                Upload.objects.filter(pk=upload.pk, state=Upload.State.COMMAND).update(state=end)
        undo = f"undo_import --team {team.slug} {upload.pk}"
        changed = counts["created"] or counts["updated"]
        note = f"This is import {upload.pk}. To take it back: manage.py {undo}"
        self._summarise(reading, counts, note if changed else "")
        return counts

    def _summarise(self, reading: Reading, counts: Counter[str], note: str) -> None:
        for remark in filter(None, [*reading.remarks, *reading.warnings, note]):
            self.stdout.write(remark)
        self.stdout.write(summary(counts))


def _reading(team: Team, table: Table, options: Options) -> Reading:
    """If columns are missing, the refusal lists those that there are."""
    try:
        return Reading(table, options, team.pk)
    except FileRefused as refusal:
        if refusal.option not in ("columns", "sections"):
            raise
        known = ColumnMap(table.header, Options()).used
        columns = listing(columns_of(table.header, list(islice(table.rows, ROWS))), known)
        said = [import_options.advised(refusal), columns, import_options.NOTHING]
        raise CommandError("\n".join(said)) from None


def _apply(upload: Upload, batch: DraftBatch) -> Changes:
    if upload.state != Upload.State.COMMAND:
        raise CommandError(f"Import {upload.pk} is being undone, so the rest was not imported.")
    changes = apply(upload, batch)
    upload.total = upload.handled
    return changes


def _write_rejects(upload: Upload, path: str) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.writelines(RejectsFile(upload).whole())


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
