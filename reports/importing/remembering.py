"""A team's choices for files with certain headings, which the page offers the next time."""

from dataclasses import asdict, replace

from reports.importing.files.cells import Row
from reports.importing.options import OPENING, Options
from reports.importing.preparing import is_rejects
from reports.importing.reading import Reading
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.maximums import Maximums
from reports.models import ImportChoices, Upload

KEPT = 200
# What a file may show for itself, in which case the last file has no say.
HABITS = ("date_order", "decimal")


def remember(upload: Upload, reading: Reading) -> None:
    """What the file showed, on the upload, which the caller saves; and the team's choices."""
    upload.header, upload.origin = reading.table.header, reading.origin
    upload.settled, upload.remarks = reading.settled, reading.warnings + reading.remarks
    if is_rejects(reading.table.header):
        return
    # Without the date of this one file, and without leave to overwrite what is stored.
    fixed = {name: text for name, text in reading.options.fixed.items() if name != "published_on"}
    said, names = vars(reading.options), reading.column_map.names
    habits = reading.options.habits | {name: said[name] for name in HABITS if said[name]}
    for notation in reading.notations.values():
        if habits.get(notation.option) not in notation.possible:
            habits.pop(notation.option, None)
    empty = [names[index] for index in sorted(reading.empty_columns)]
    kept = replace(reading.options, fixed=fixed, habits=habits, undecided=empty)
    options = asdict(replace(kept, on_conflict="", decisions={}))
    known, headings = upload.team.import_choices.all(), sorted(upload.header)
    known.filter(headings=headings).delete()
    known.create(
        team=upload.team, headings=headings, options=options, max_row_name=reading.maximums.row_name
    )
    known.filter(pk__in=known[KEPT:]).delete()


def recalled(team_id: int, header: list[str], rows: list[Row]) -> Options | None:
    known = ImportChoices.objects.filter(team_id=team_id, headings=sorted(header)).first()
    if not known:
        return None
    habits = {name: way for name in HABITS if (way := known.options.get(name))}
    options = Options(**known.options | dict.fromkeys(HABITS, ""))
    options = replace(options, habits=habits | options.habits)
    if options.max_row:  # which may be on another line this time, or missing
        try:
            name_of = Maximums(ColumnMap.of(header, options), options, {}).name_of
        except FileRefused:  # the columns are in another order, in which the choices do not fit
            return None
        lines = (row[0] for row in rows if name_of(row) == known.max_row_name)
        options = replace(options, max_row=next(lines, None))
    return options


def ways_of_opening(team_id: int) -> list[Options]:
    """The sheets, header rows and encodings that the team has lately had to name."""
    latest = ImportChoices.objects.filter(team_id=team_id).values_list("options", flat=True)[:20]
    ways = [{name: o[name] for name in OPENING if o.get(name)} for o in latest]
    return [Options(**way) for index, way in enumerate(ways) if way and way not in ways[:index]][:3]
