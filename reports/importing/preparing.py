"""Sets a file up to be read, with what the team has stored: a template, or an earlier import."""

import codecs
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any

from reports.importing.files.cells import label, quoted
from reports.importing.files.exports import REJECT_HEADINGS
from reports.importing.files.formats import open_table
from reports.importing.files.headings import fold
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.reading import Reading
from reports.importing.refusal import FileRefused
from reports.importing.rejects import ORIGIN
from reports.importing.values.column_map import ColumnMap
from reports.models import Template, Upload
from reports.models.writing import BLANK

# How many of the latest imports a file of rejects is compared with, if it has lost their number.
RECENT = 50


def open_file(file: IO[bytes], options: Options) -> Table:
    """A file of rejects is laid out our way, whatever was said about the original file."""
    file.seek(0)
    start = file.read(40)
    marked = any(heading.encode() in start for heading in REJECT_HEADINGS)
    if marked or options.header_row or options.sheet or options.transpose:
        encoding = "" if start.startswith(codecs.BOM_UTF8) else options.encoding
        with suppress(FileRefused):
            ours = Options(header_row=1, encoding=encoding)
            if is_rejects((table := open_table(file, ours)).header):
                return table
    return open_table(file, options)


def is_rejects(header: list[str]) -> bool:
    return any(heading in header for heading in REJECT_HEADINGS)


def own_headings(header: list[str]) -> list[str]:
    return [heading for heading in header if heading not in REJECT_HEADINGS]


def origin_of(team_id: int | None, table: Table) -> Upload | None:
    """The import whose rejected rows the table holds."""
    if not team_id or not is_rejects(table.header):
        return None
    top = list(islice(table.rows, 100))
    table.rows = chain(top, table.rows)
    found = (ORIGIN.search(label(cell)) for _, cells in top for cell in cells[:3])
    imports = Upload.objects.filter(team_id=team_id).exclude(settled={}).exclude(rejected=0, held=0)
    if number := next(filter(None, found), None):
        imports = imports.filter(pk=number[1])
    headings = set(table.header)
    return next((old for old in imports[:RECENT] if headings >= {*own_headings(old.header)}), None)


def inherited(options: Options, origin: Upload | None) -> Options:
    """The choices of the origin, but for those that `options` makes anew."""
    if not origin:
        return options
    choices: dict[str, Any] = {**origin.options, "header_row": None, "max_row": None, "sheet": ""}
    choices |= {"encoding": "", "transpose": False, "decisions": {}}
    for name, value in vars(options).items():
        if value:
            choices[name] = choices.get(name, {}) | value if isinstance(value, dict) else value
    return Options(**choices)


def reading_of(
    team_id: int | None, table: Table, options: Options, origin: Upload | None
) -> Reading:
    blank = None
    if is_rejects(table.header) and not origin and options.max_row:
        raise FileRefused(
            "The import that rejected these rows is no longer kept, nor is its row of maximums. "
            "Give the maximums in another way.",
            "template",
        )
    if options.template:
        template = _template(team_id, options.template)
        _, pass_mark, sections = template.load_with_keys()[0]
        blank = BLANK._replace(sections=sections, pass_mark=pass_mark, template=template.pk)
        options = with_sections_of(template, table.header, options)
        listed = {fold(section.name) for section in sections}
        if (
            options.sections
            and listed.isdisjoint(map(fold, options.sections))
            and pass_mark is None
        ):
            raise FileRefused(
                f"The template {quoted(options.template)} has none of the score columns.",
                "template",
            )
    return Reading(table, options, team_id, origin, blank)


def with_sections_of(template: Template, header: list[str], options: Options) -> Options:
    """Unless others were chosen, the score columns are those headed as the template's sections."""
    column_map = ColumnMap.of(header, options)
    if column_map.sections or "section" in {*column_map.columns, *options.fixed}:
        return options
    listed, used = {fold(section.name) for section in template.sections.all()}, column_map.used
    free = (name for index, name in enumerate(column_map.names) if index not in used)
    return replace(options, sections=[name for name in free if name and fold(name) in listed])


def _template(team_id: int | None, name: str) -> Template:
    templates = {t.name: t for t in Template.objects.filter(team_id=team_id or 0)}
    template = templates.get(name) or {fold(n): t for n, t in templates.items()}.get(fold(name))
    if not template:
        others = f"It has {', '.join(map(quoted, templates))}." if templates else "It has none."
        raise FileRefused(f"The team has no template {quoted(name)}. {others}", "template")
    return template
