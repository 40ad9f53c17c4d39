"""The first pass over a table, which shows how its values are written and what is in doubt."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations
from typing import Any

from reports.importing.files.cells import Row, first_of, is_blank, quoted
from reports.importing.refusal import FileRefused, Question
from reports.importing.values.maximums import has_digits
from reports.importing.values.scores import ScoreColumn
from reports.importing.values.sections import SectionReader


class Survey:
    def __init__(self, sections: SectionReader, settled: dict[str, Any]) -> None:
        """`settled` is that of the whole file, if the table holds its rejected rows."""
        self.sections, self.reader, self.column_map = sections, sections.reader, sections.column_map
        self.notations, self.maximums = self.reader.notations, sections.maximums
        self.maximums.take({n: Decimal(text) for n, text in settled.get("maximums", {}).items()})
        for notation in self.notations.values():
            if not notation.chosen and notation.heading in settled.get("notations", ()):
                notation.possible &= set(settled["notations"][notation.heading])
        # The columns that are left out, and have been empty so far.
        self.empty_columns = set(range(self.reader.width)) - self.column_map.used
        headed = [f"{top} for {quoted(name)}" for name, top in self.maximums.in_headings.items()]
        self.remarks = [f"Headings give maximums: {first_of(headed, 3)}."] if headed else []

    def rows(self) -> Iterator[Row]:
        """Those of reports, at the header's width unless they are ragged."""
        reader, column_map, line = self.reader, self.column_map, 0
        observers = [(index, notation.observe) for index, notation in self.notations.items()]
        excepted = column_map.scores if reader.words.own else ()
        # A row without a name is rejected whatever else it holds, so it raises no question.
        names = column_map.of(["id", "title", "subject"])
        if names and column_map.wide and not reader.fixed.keys() & {"title", "subject"}:
            names += column_map.of(["published_on"])
        else:
            names = []
        for line, read in reader.table.rows:
            row = line, read if len(read) == reader.width else reader.fitted(read)
            cells = row[1] if (fits := len(row[1]) == reader.width) else reader.padded(read)
            if self.empty_columns:
                self.empty_columns = {index for index in self.empty_columns if cells[index] == ""}
            if column_map.sections and self.maximums.claims((line, cells)):
                for index in column_map.sections:
                    if has_digits(cells[index]):
                        self.notations[index].observe(line, cells[index])
                continue
            if fits and not (names and is_blank([cells[index] for index in names])):
                if line in reader.table.copies:
                    cells = self.sections.without_copied_scores(row)[1]
                for index, observe in observers:
                    if not (index in excepted and self.sections.own_worth(index, cells)):
                        observe(line, cells[index])
            yield row
        if not line:
            raise FileRefused("The file has a header, but no rows below it.")

    def questions(self) -> Iterator[Question | None]:
        """Once the rows are read."""
        if self.column_map.wide:
            self.reader.words.check_columns(self.column_map.names)
        else:
            pair = [n for n in self.notations.values() if isinstance(n, ScoreColumn)]
            for one, other in permutations(pair, 2):
                one.follow(other)
        yield self.maximums.question()
        habits = self.column_map.options.habits
        as_before = [n for n in self.notations.values() if n.fall_back(habits.get(n.option, ""))]
        self.remarks += [
            f"{quoted(n.heading)} can be read in two ways, and is read as last time, "
            f"with {n.conventions[habits[n.option]]}."
            for n in as_before[:3]
        ]
        yield from (notation.question() for notation in self.notations.values())
        yield self.reader.words.question()

    @property
    def settled(self) -> dict[str, Any]:
        """Once the table is read: what its rejects take from it, as JSON."""
        return {
            "notations": {one.heading: one.settled for one in self.notations.values()},
            "maximums": {name: str(top) for name, top in self.maximums.from_row.items()},
        }
