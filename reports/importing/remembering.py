"""The choices of earlier imports: for the next file with their headings, and for their rejects."""

from dataclasses import asdict, replace
from typing import Any

from reports.importing.files.cells import Row
from reports.importing.files.exports import is_rejects
from reports.importing.options import OPENING, Options
from reports.importing.reading import Reading
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.maximums import Maximums
from reports.models import ImportChoices, Upload

KEPT = 200
# What a file may show for itself, in which case the last file has no say.
HABITS = ("date_order", "decimal")


def remember(upload: Upload, reading: Reading) -> None:
    """What the file showed, on the upload, which the caller saves; and the team's choices."""
    upload.header, upload.origin = reading.table.header, reading.origin
    upload.settled, upload.remarks = reading.survey.settled, reading.warnings + reading.remarks
    if is_rejects(reading.table.header):
        return
    options, names = asdict(reading.options), reading.column_map.names
    # Without the date of this one file, and without leave to overwrite what is stored.
    options["fixed"].pop("published_on", None)
    options |= {"on_conflict": "", "decisions": {}}
    options["undecided"] = [names[index] for index in sorted(reading.survey.empty_columns)]
    for notation in reading.reader.notations.values():
        if options["habits"].get(notation.option) not in notation.possible:
            options["habits"].pop(notation.option, None)
    known, headings = upload.team.import_choices.all(), sorted(upload.header)
    known.filter(headings=headings).delete()
    maximums = reading.sections.maximums
    name = maximums.name_of(maximums.row) if maximums.row else ""
    known.create(team=upload.team, headings=headings, options=options, max_row_name=name)
    known.filter(pk__in=known[KEPT:]).delete()


def recalled(team_id: int, header: list[str], rows: list[Row]) -> Options | None:
    known = ImportChoices.objects.filter(team_id=team_id, headings=sorted(header)).first()
    if not known:
        return None
    habits = {name: way for name in HABITS if (way := known.options.get(name))}
    options = Options(**known.options | dict.fromkeys(HABITS, ""))
    options = replace(options, habits=habits | options.habits)
    if options.max_row:  # which may be on another line this time, or missing
        name_of = Maximums(ColumnMap(header, options), ()).name_of
        lines = (row[0] for row in rows if name_of(row) == known.max_row_name)
        options = replace(options, max_row=next(lines, None))
    return options


def inherited(options: Options, origin: Upload | None) -> Options:
    """For a file of rejects: the choices of its import, but for those that `options` makes anew."""
    if not origin:
        return options
    forgotten = {name: getattr(Options(), name) for name in (*OPENING, "max_row", "decisions")}
    choices: dict[str, Any] = origin.options | forgotten
    for name, value in vars(options).items():
        if value:
            choices[name] = choices.get(name, {}) | value if isinstance(value, dict) else value
    return Options(**choices)


def ways_of_opening(team_id: int) -> list[dict[str, Any]]:
    """The sheets, header rows and encodings that the team has lately had to name."""
    latest = ImportChoices.objects.filter(team_id=team_id).values_list("options", flat=True)[:20]
    ways = [{name: o[name] for name in OPENING if o.get(name)} for o in latest]
    return [way for index, way in enumerate(ways) if way and way not in ways[:index]][:3]
