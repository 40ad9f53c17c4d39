"""Which rows make one report: those with its id or, without ids, with the same report cells."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise

from reports import limits
from reports.importing.files.cells import Cell, Row, label, quoted
from reports.importing.options import REPEATS
from reports.importing.questions import Question
from reports.importing.values.row_reader import RowReader
from reports.importing.values.spool import Run, Spool

# The most rows in a run.
RUN = 50
# The most rows that are held to be dealt out, in a file that is sorted by section.
DEALT = 50_000


class Grouping:
    def __init__(self, reader: RowReader) -> None:
        self.reader = reader
        self.columns = reader.column_map.columns
        self.wide = bool(reader.column_map.sections)
        self.has_ids = "id" in self.columns
        names = ["title"] if "title" in reader.fixed else reader.report_fields
        # The field by which a report's rows are known.
        self.name = next((field for field in names if field in self.columns), "")
        self.can_repeat = bool(self.name) and not self.has_ids and "section" in self.columns
        # Without ids or section names, nothing says that two rows belong together.
        self.by_row = not self.has_ids and (
            self.wide or not ("section" in self.columns or reader.totals)
        )

    def runs(self, rows: Iterable[tuple[Row, list[Cell]]]) -> Iterator[tuple[str, int, list[Row]]]:
        """Takes each row with its cells at full width, and gives what `Spool.fill` takes."""
        reader, width = self.reader, self.reader.width
        longest = 1 if self.wide or self.by_row else RUN
        key, variant, previous = "", 0, None
        named: list[str] = []
        run: list[Row] = []
        for row, cells in rows:
            report_cells = reader.report_cells(cells)
            ragged = len(row[1]) != width and reader.is_ragged(row[1])
            if report_cells == previous and len(run) < longest and variant and not ragged:
                run.append(row)
                continue
            if run:
                yield key, variant, run
            run, previous, variant = [row], report_cells, hash(report_cells) | 1
            if self.by_row:
                key = str(row[0])
                continue
            if self.has_ids and (identity := label(id_cell := cells[self.columns["id"]])):
                key = f"={identity}"
                if ragged or isinstance(id_cell, tuple) or len(identity) > limits.ID_LENGTH:
                    variant = 0
                continue
            labels = [label(cells[index]) for index in reader.report_columns]
            if self.has_ids or ragged:
                variant = 0
            if key and self._continues(cells, labels, named):
                continue
            named = labels
            apart = self.has_ids or (labels and not any(labels))
            key = str(row[0]) if apart else "=" + "\x1f".join(labels)
        if run:
            yield key, variant, run

    def reports(self, spool: Spool, separate: bool) -> Iterator[tuple[str, Iterator[Row]]]:
        """The key and the rows of each report. `separate` is the answer to `question`."""
        for key, runs in spool.groups():
            if separate and self.can_repeat:
                yield from ((key, iter(piece)) for piece in self._pieces(runs))
            else:
                yield key, (row for run in runs for row in run.rows)

    def question(self, spool: Spool) -> Question | None:
        """Rows that name the same report twice over may be two reports."""
        if not self.can_repeat:
            return None
        for _, group in spool.groups():
            runs = list(islice(group, limits.MAX_SECTIONS))
            names = [self._section(row) for run in runs for row in run.rows]
            if len(set(names)) == len(names):
                continue
            pieces = list(islice(self._pieces(iter(runs)), 2))
            if len(pieces) < 2:
                continue
            first, second = ({self._section(row) for row in piece} for piece in pieces)
            shared = min(first & second, default="")
            gaps = {b.rows[0][0] for a, b in pairwise(runs) if b.number > a.number + 1}
            if pieces[1][0][0] in gaps or len(first & second) >= max(2, len(first) / 2):
                (line, cells), (again, _) = pieces[0][0], pieces[1][0]
                return Question(
                    "repeats",
                    f"The sections of {quoted(self._cell(cells, self.name))} start on line {line}, "
                    f"and start again on line {again}, with {quoted(shared)}. "
                    "Are such rows separate reports?",
                    REPEATS,
                )
        return None

    def _pieces(self, runs: Iterator[Run]) -> Iterator[list[Row]]:
        """The rows of one key as separate reports, each ending where a section comes again."""
        head = list(islice(runs, DEALT // RUN))
        rows = [row for run in head for row in run.rows]
        if len(rows) > 3 and self._is_sorted_by_section(rows):
            yield from self._dealt(rows)
            head = []
        piece: list[Row] = []
        names: set[str] = set()
        last = 0
        for run in chain(head, runs):
            after_gap, last = run.number > last + 1, run.number
            for row in run.rows:
                ahead = run.rows if after_gap and row is run.rows[0] else [row]
                again = not names.isdisjoint(map(self._section, ahead))
                if again and label(self._cell(row[1], self.name)):
                    yield piece
                    piece, names = [], set()
                piece.append(row)
                names.add(self._section(row))
                names.discard("")
                if len(piece) > DEALT:  # far too long for a report, and rejected as that
                    yield piece
                    piece, names = [], set()
        if piece:
            yield piece

    def _is_sorted_by_section(self, rows: list[Row]) -> bool:
        lengths = [len(list(same)) for _, same in groupby(map(self._section, rows))]
        titled = all(label(self._cell(cells, self.name)) for _, cells in rows)
        return titled and min(lengths) > 1 and len(lengths) == len(set(map(self._section, rows)))

    def _dealt(self, rows: list[Row]) -> list[list[Row]]:
        pieces: dict[int, list[Row]] = {}
        for _, same in groupby(rows, self._section):
            for number, row in enumerate(same):
                pieces.setdefault(number, []).append(row)
        return list(pieces.values())

    def _continues(self, cells: list[Cell], labels: list[str], above: list[str]) -> bool:
        """Whether a row without an id is a section of the report above it."""
        if "section" not in self.columns or not label(cells[self.columns["section"]]):
            return False
        if not any(labels):
            return True
        # The title is said again, and the author is not.
        return (
            self.can_repeat
            and "author" in self.columns
            and not label(cells[self.columns["author"]])
            and bool(above and labels[0] and above[self.reader.report_fields.index("author")])
            and all(mine in ("", theirs) for mine, theirs in zip(labels, above, strict=True))
        )

    def _section(self, row: Row) -> str:
        return label(self._cell(row[1], "section"))

    def _cell(self, cells: list[Cell], field: str) -> Cell:
        return cells[index] if (index := self.columns[field]) < len(cells) else ""
