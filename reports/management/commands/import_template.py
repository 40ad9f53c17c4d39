from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from reports import limits
from reports.entry import template_files
from reports.importing.files.cells import BadValue, quoted
from reports.importing.options import OPENING
from reports.importing.values.texts import read_pass_mark
from reports.management import import_options
from reports.models import Team
from reports.text import tidy


class Command(BaseCommand):
    help = (
        "Makes a template from a CSV file or a workbook with one row a section, in place of any "
        f"template of that name. The headings are {', '.join(template_files.COLUMNS)}; only "
        "the first is needed."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file, or - for standard input")
        parser.add_argument("--team", required=True, metavar="SLUG")
        parser.add_argument("--name", required=True)
        parser.add_argument("--pass-mark", default="", metavar="NUMBER", help="a percentage")
        import_options.add_opening_flags(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        if hasattr(self.stdout, "reconfigure"):  # a terminal may lack the characters of a file
            self.stdout.reconfigure(errors="backslashreplace")
        if not (team := Team.objects.filter(slug=given["team"]).first()):
            raise CommandError(f"There is no team {quoted(given['team'])}.")
        try:
            pass_mark = read_pass_mark(str(given["pass_mark"]))
        except BadValue as error:
            raise CommandError(f"--pass-mark {error}.") from None
        name = " ".join(tidy(given["name"]).split())
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise CommandError(f"--name takes 1 to {limits.NAME_LENGTH} characters.")
        with import_options.opened(given["file"]) as file:
            checklist = template_files.read_checklist(file, {way: given[way] for way in OPENING})
        if pass_mark is not None:
            checklist = checklist._replace(pass_mark=pass_mark)
        verb = "Replaced" if template_files.template_named(team, name) else "Made"
        template, count = template_files.store(team, name, checklist, ""), len(checklist.sections)
        for remark in checklist.remarks:
            self.stdout.write(remark)
        self.stdout.write(
            f"{verb} {quoted(template.name)}, with {count:,} section{pluralize(count)}."
        )
