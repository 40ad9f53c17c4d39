"""Made-up files, and ways to see what came of them."""

import io

import openpyxl

from reports.importing.files.formats import open_table
from reports.importing.options import Options
from reports.importing.reading import Reading
from reports.models import ReportState

HEADER = "id,title,author,published_on,tags,section,score\n"
SECTIONS = HEADER + (
    "007,Boiler room,Ada,2025-04-15,heat;gas,Pipes,4.5\n"
    "7e1,Roof,Grace,,,Tiles,\n"
    "007,Boiler room,Ada,2025-04-15,gas; heat,Pipes,-3\n"
)


def many(count, title="Site"):
    """`count` reports of two sections, whose rows are far apart."""
    return HEADER + "".join(
        f"r{n},{title} {n},Author {n % 7},,t{n % 3},{name},{n % 10}.25\n"
        for name in ("First", "Second")
        for n in range(count)
    )


def xlsx(rows, formats=None, **more_sheets):
    book = openpyxl.Workbook()
    for sheet, content in [(book.active, rows)] + [
        (book.create_sheet(name), content) for name, content in more_sheets.items()
    ]:
        for row in content:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(content, **choices):
    """The reports in a file, and the reason for each line at fault."""
    options = Options(**choices)
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    batches = list(Reading(open_table(file, options), options).batches())
    return (
        [draft.state for batch in batches for draft in batch.drafts],
        {r.line: r.reason for batch in batches for r in batch.rejects if r.at_fault},
    )


def stored(team):
    states = ReportState.load(list(team.reports.values_list("pk", flat=True)))
    return {state.external_id: state for state in states.values()}


def scores(state):
    return [(s.name, None if s.score is None else float(s.score)) for s in state.sections]


def totals(team):
    """Each report's title and total, in order."""
    found = [(s.title, [n for _, n in scores(s) if n is not None]) for s in stored(team).values()]
    return sorted(((title, sum(ns) if ns else None) for title, ns in found), key=str)
