"""A template as a spreadsheet: one row a section, under the headings of `COLUMNS`."""

import csv
import io
from collections.abc import Callable
from decimal import Decimal
from typing import IO, Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from reports import limits
from reports.formulas import escape
from reports.importing.files.cells import BadValue, Cell, first_of, is_blank, quoted
from reports.importing.files.exports import CHECKLIST
from reports.importing.files.formats import open_table
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import Options
from reports.importing.refusal import FileRefused, OverLimit, ask
from reports.importing.values.drafts import SUMMARY
from reports.importing.values.notation import NO_VALUE
from reports.importing.values.numbers import as_score, number_meanings
from reports.importing.values.texts import READERS, read_pass_mark, read_text
from reports.models import SectionState, Team, Template
from reports.models.checklist import checked
from reports.models.labels import key_of
from reports.models.template import GIVEN, TemplateState

FAULTS_SHOWN = 10


def _read_maximum(cell: Cell) -> Decimal | None:
    if (text := read_text(30, cell)).casefold() in NO_VALUE:
        return None
    maximum, *others = {as_score(number) for number in number_meanings(text).values()}
    if others:
        raise BadValue("could be two numbers. Write it without a thousands separator")
    if maximum < 0:
        raise BadValue("is below zero")
    return maximum


COLUMNS: dict[str, Callable[[Cell], Any]] = {
    "section": lambda cell: " ".join(read_text(limits.NAME_LENGTH, cell).split()),
    "max_score": _read_maximum,
    **{name: READERS[name] for name in CHECKLIST if name != "answer"},
    "pass_mark": read_pass_mark,
}


class Checklist(NamedTuple):
    sections: tuple[SectionState, ...]
    pass_mark: Decimal | None
    remarks: list[str]


def read_checklist(file: IO[bytes], way: dict[str, Any]) -> Checklist:
    """`way` has the options that open the file. One bad row refuses it all."""
    table = open_table(file, Options(columns={name: name for name in COLUMNS}, footer=False, **way))
    ask(table.doubt)
    places, width = _places(table.header), len(table.header)
    sections: list[SectionState] = []
    faults: list[str] = []
    pass_mark, heading, shown = None, "", ""
    for line, cells in table.rows:
        if len(sections) == limits.MAX_SECTIONS:
            raise OverLimit(limits.MAX_SECTIONS, "sections")
        try:
            if table.delimited and not is_blank(cells[width:]):
                raise ValidationError(
                    "It has more cells than the header. "
                    "A value that holds the separator needs quotation marks."
                )
            values = _values(cells + [""] * (width - len(cells)), places)
            mark, name = values.pop("pass_mark", None), values.pop("section")
            if None not in (mark, pass_mark) and mark != pass_mark:
                raise ValidationError(f"The pass mark is {mark} here, and {pass_mark} above.")
            pass_mark = pass_mark if mark is None else mark
            # A heading may have a row of its own, or be repeated beside each of its sections.
            heading = values.pop("heading", "") or heading
            top = sum(section.max_score or 0 for section in sections)
            if SUMMARY.fullmatch(name) and top and values.get("max_score") == top:
                table.notes.append(f"Line {line} adds up the others, and is left out.")
            elif name.strip("`-_=* "):
                sections.append(
                    checked(SectionState(name, heading=heading * (heading != shown), **values))
                )
                shown = heading
            elif name or any(values.values()):
                raise ValidationError("The section has no name.")
        except ValidationError as error:
            faults.append(f"Line {line}: {error.messages[0]}")
            if len(faults) == FAULTS_SHOWN:
                break
    if faults or not sections:
        raise FileRefused("\n".join(faults) or "The file has a header, but no sections below it.")
    others = [
        quoted(h) for place, h in enumerate(table.header) if h and place not in places.values()
    ]
    unused = [f"Columns not imported: {first_of(others, 30)}."] if others else []
    return Checklist(tuple(sections), pass_mark, table.remarks + unused)


def template_named(team: Team, name: str) -> Template | None:
    templates = list(team.templates.all())
    alike = (template for template in templates if key_of(template.name) == key_of(name))
    return next((template for template in templates if template.name == name), next(alike, None))


@transaction.atomic
def store(team: Team, name: str, checklist: Checklist, who: str) -> Template:
    """In place of a template of that name, whose pass mark stays unless there is a new one."""
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)  # Two may bring one new name.
    template = Template(team=team, name=name)
    if found := template_named(team, name):
        template = team.templates.select_for_update().filter(pk=found.pk).first() or template
    pass_mark = template.pass_mark if checklist.pass_mark is None else checklist.pass_mark
    template.store(TemplateState(template.name, pass_mark, checklist.sections), who=who)
    return template


def as_csv(template: Template) -> str:
    """All quoted, or else an Excel that splits at semicolons would cut the answers apart."""
    _, pass_mark, sections = template.load_with_keys()[0]
    rows: list[list[Any]] = [[getattr(section, name) for name in GIVEN] for section in sections]
    if rows and pass_mark is not None:
        rows = [[*row, None if place else pass_mark] for place, row in enumerate(rows)]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([*COLUMNS][: len(rows[0]) if rows else len(GIVEN)])
    writer.writerows(map(_cell, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _places(header: list[str]) -> dict[str, int]:
    places = {}
    for name in COLUMNS:
        headings = set(map(fold, usual_headings(name)))
        found = [place for place, heading in enumerate(header) if fold(heading) in headings]
        if len(found) > 1:
            raise FileRefused(f"{len(found)} columns are headed {quoted(name)}. Keep one.")
        if found:
            places[name] = found[0]
    if "section" not in places:
        has = first_of([quoted(heading) for heading in header if heading], 10)
        raise FileRefused(f"No column is headed “section”. The headings are {has}.")
    return places


def _values(cells: list[Cell], places: dict[str, int]) -> dict[str, Any]:
    values = {}
    for name, place in places.items():
        try:
            values[name] = COLUMNS[name](cells[place])
        except BadValue as error:
            raise ValidationError(f"{name} {quoted(cells[place])} {error}.") from None
    return values


def _cell(value: str | bool | Decimal | None) -> str:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return "yes" if value is True else escape(value or "")
