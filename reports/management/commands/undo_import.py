from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from reports.importing.files.cells import quoted
from reports.importing.undoing import remaining, undo_batch
from reports.management.locked_step import locked_step
from reports.models import Team, Upload

State = Upload.State


class Command(BaseCommand):
    help = (
        "Takes back an import of the last 30 days: removes the reports that it created, and "
        "restores those that it changed. Reports that have changed since are left alone."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=int, help="by default, the latest import")
        parser.add_argument("--team", required=True, metavar="SLUG")

    def handle(self, *args: Any, **given: Any) -> None:
        if hasattr(self.stdout, "reconfigure"):  # a terminal may lack the characters of a title
            self.stdout.reconfigure(errors="backslashreplace")
        upload = _chosen(given["team"], given["number"])
        while upload.state != State.UNDONE:
            for name in locked_step(upload, lambda: _undo_next(upload)):
                self.stdout.write(f"Left alone, as it has changed since: {name}")
        self.stdout.write(
            f"Import {upload.pk} of {quoted(upload.filename)} is undone. Reports: "
            f"{upload.removed:,} removed, {upload.restored:,} restored, "
            f"{upload.left_alone:,} left alone."
        )


def _chosen(slug: str, number: int | None) -> Upload:
    if not (team := Team.objects.filter(slug=slug).first()):
        raise CommandError(f"There is no team {quoted(slug)}.")
    imports = team.uploads.exclude(state=State.CHOOSING)
    if number is None:
        upload = imports.exclude(state=State.UNDONE).first()
    else:
        upload = imports.filter(pk=number).first()
    if not upload or (upload.due_at <= timezone.now() and not upload.running):
        which = "import to undo" if number is None else f"import {number}"
        raise CommandError(f"The team has no {which} from the last {Upload.KEPT.days} days.")
    if upload.state == State.UNDONE:
        return upload
    if upload.state in (State.READING, State.WRITING):
        raise CommandError(f"Import {upload.pk} is running. Wait for it, or cancel it on its page.")
    if (upload.created or upload.updated) and not upload.journal.exists():
        raise CommandError(f"Import {upload.pk} was made by version 0.1.0, and cannot be undone.")
    return upload


def _undo_next(upload: Upload) -> list[str]:
    if upload.state == State.COMMAND:  # which stops that command, if it is still running
        upload.state = State.CANCELLED
    left = undo_batch(upload, who="")
    if not remaining(upload).exists():
        upload.finish(State.UNDONE)
    return left
