"""The first rows of an uploaded file, and the choices that its page starts from."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from reports.importing.files.cells import Row, weight
from reports.importing.files.encoding import CODE_PAGES
from reports.importing.files.formats import open_table
from reports.importing.files.table import Table
from reports.importing.options import OPENING, Options
from reports.importing.overview import Column, columns_of
from reports.importing.refusal import FileRefused
from reports.importing.rejects import origin_of
from reports.importing.remembering import inherited, recalled, ways_of_opening
from reports.importing.uploads.chunks import stored_file
from reports.models import Upload

CELLS_READ = 50_000
TEXT_READ = 3_000_000


@dataclass
class Sample:
    team_id: int
    # With only what decided where the header is.
    way: Options
    table: Table
    rows: list[Row]
    # Whether `rows` are all that the file has.
    complete: bool

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(self.table.header, self.rows)

    def again(self) -> Table:
        return replace(self.table, rows=iter(self.rows))

    def known(self) -> tuple[Options, str]:
        """The choices that need no guess and, if there are any, where they come from."""
        options, source = Options(), ""
        if origin := origin_of(self.team_id, self.again()):
            options = replace(inherited(options, origin), undecided=[])
            source = f"These are the rows that import {origin.pk} left out, with its choices."
        elif remembered := recalled(self.team_id, self.table.header, self.rows):
            filled = [c.name for c in self.columns if c.counts and c.name in remembered.undecided]
            options = replace(remembered, undecided=filled)
            source = "The choices are those of your team's last file with these headings."
        return replace(options, **{name: vars(self.way)[name] for name in OPENING}), source


@lru_cache(2)
def sample_of(upload: Upload, **way: Any) -> Sample:
    """Kept from one choice to the next, since a large workbook takes seconds to open."""
    options, rows, room = Options(**way), list[Row](), TEXT_READ
    with stored_file(upload, whole=False) as file:
        table = open_table(file, options)
        for row in table.rows:
            if len(rows) == CELLS_READ // max(len(table.header), 10) or room < 0:
                return Sample(upload.team_id, options, replace(table, rows=iter(())), rows, False)
            rows.append(row)
            room -= weight([row])
    return Sample(upload.team_id, options, table, rows, True)


def first_sample(upload: Upload) -> Sample:
    """Opened as the team opened a file with these headings before, if that needed saying."""
    is_unicode = False
    try:
        plain = sample_of(upload)
        is_unicode = plain.table.encoding not in CODE_PAGES
        if is_unicode and not plain.table.doubt and plain.known()[1]:
            return plain
    except FileRefused as refusal:
        if not refusal.option:
            raise
    for way in ways_of_opening(upload.team_id):
        if is_unicode:  # An encoding that one file needed would garble another that says its own.
            way.pop("encoding", None)
        with suppress(FileRefused):
            sample = sample_of(upload, **way)
            known = recalled(upload.team_id, sample.table.header, sample.rows)
            if way and known and way.get("encoding") in (None, known.encoding):
                return sample
    return sample_of(upload)
