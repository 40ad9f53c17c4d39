from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.http import QueryDict

from reports.analysis import batches
from reports.analysis.export import LAYOUTS, TooLarge, as_csv
from reports.analysis.scope import Scope
from reports.models import Team


class Command(BaseCommand):
    help = "Writes a team's reports to standard output, as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--team", required=True, metavar="SLUG")
        parser.add_argument(
            "--rows",
            choices=list(LAYOUTS),
            default="reports",
            help="One row a report (the default); the same with a column for each section; "
            "or one row a section, which import_reports reads.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if hasattr(self.stdout, "reconfigure"):  # the same bytes, whatever the locale
            self.stdout.reconfigure(encoding="utf-8", newline="")
        team = Team.objects.filter(slug=options["team"]).first()
        if team is None:
            raise CommandError(f"No team has the slug “{options['team']}”.")
        try:
            rows = batches.read(Scope(team, QueryDict()), options["rows"], "csv", hurried=False)
            for text in as_csv(rows, newline="\n"):
                self.stdout.write(text, ending="")
        except (batches.NotCurrent, TooLarge) as error:
            raise CommandError(error) from None
