from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.http import QueryDict

from reports.analysis.export import LAYOUTS, TooLarge, as_csv, batches
from reports.analysis.freshness import Freshness
from reports.analysis.scope import Scope
from reports.models import Team


class Command(BaseCommand):
    help = "Writes a team's reports from the flat table to standard output, as CSV."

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
        self._warn(Freshness.of(team))
        scope = Scope(team, QueryDict())
        try:
            for text in as_csv(batches(scope, LAYOUTS[options["rows"]](scope)), newline="\n"):
                self.stdout.write(text, ending="")
        except TooLarge as error:
            raise CommandError(error) from None

    def _warn(self, freshness: Freshness) -> None:
        if freshness.staleness.untracked:
            self.stderr.write("Changes are not being counted, so the figures may be out of date.")
        elif freshness.lag:
            self.stderr.write(
                f"The flat table is up to {freshness.lag} s behind, so recent changes may be "
                "missing. Start a worker, or run `manage.py flatten drain`."
            )
        for report in freshness.dead:
            self.stderr.write(f"Report {report.external_id} is a dead letter: old or missing here.")
        if freshness.unnamed_dead:
            self.stderr.write(f"So are {freshness.unnamed_dead} more.")
