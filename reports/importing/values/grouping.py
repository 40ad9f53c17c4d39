"""Which rows make one report: those with its id or, without ids, with the same report cells."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice, pairwise, zip_longest

from reports import limits
from reports.importing.files.cells import Cell, Row, getter, label, quoted
from reports.importing.refusal import Question
from reports.importing.values.row_reader import RowReader
from reports.importing.values.spool import Run, Spool

REPEATS = {"separate": "They are separate reports", "together": "They are one report"}
# The most rows in a run.
RUN = 50
# The most rows that are held to be dealt out, in a file that is sorted by section.
DEALT = 50_000


class Grouping:
    def __init__(self, reader: RowReader) -> None:
        self.reader, self.column_map = reader, reader.column_map
        self.columns, has_ids = self.column_map.columns, self.column_map.has_ids
        fields = self.column_map.report_fields
        # The field by which a report's rows are known.
        self.name = next((f for f in fields if f == "title" or "title" not in reader.fixed), "")
        self.can_repeat = bool(self.name) and not has_ids and "section" in self.columns
        # Without ids or section names, nothing says that two rows belong together.
        self.by_row = not (has_ids or "section" in self.columns or self.column_map.totals)
        self._section = partial(self._label, "section")

    def runs(self, rows: Iterable[Row]) -> Iterator[tuple[str, int, list[Row]]]:
        """What `Spool.fill` takes."""
        column_map, width, has_ids = self.column_map, self.reader.width, self.column_map.has_ids
        # The first column of each field comes first, for `_continues`.
        places = [self.columns[field] for field in column_map.report_fields]
        places += [place for f in column_map.report_fields for place in column_map.places[f][1:]]
        cells_of, longest = getter(places), 1 if column_map.wide or self.by_row else RUN
        key, variant, previous = "", 0, None
        named: list[str] = []
        run: list[Row] = []
        for row in rows:
            cells = self.reader.padded(row[1]) if (ragged := len(row[1]) != width) else row[1]
            report_cells = cells_of(cells)
            if report_cells == previous and len(run) < longest and variant and not ragged:
                run.append(row)
                continue
            if run:
                yield key, variant, run
            run, previous, variant = [row], report_cells, hash(report_cells) | 1
            if self.by_row:
                key = str(row[0])
                continue
            if has_ids and (identity := label(id_cell := cells[self.columns["id"]])):
                key = f"={identity}"
                if ragged or isinstance(id_cell, tuple) or len(identity) > limits.ID_LENGTH:
                    variant = 0
                continue
            labels = [label(cells[index]) for index in places]
            if has_ids or ragged:
                variant = 0
            if key and self._continues(cells, labels, named):
                continue
            named = labels
            apart = has_ids or (labels and not any(labels))
            key = str(row[0]) if apart else "=" + "\x1f".join(labels)
        if run:
            yield key, variant, run

    def reports(self, spool: Spool) -> Iterator[tuple[str, Iterator[Row]]]:
        """The key and the rows of each report."""
        for key, runs in spool.groups():
            if self.column_map.options.repeats == "separate" and self.can_repeat:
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
            repeats = len(set(names)) < len(names)
            if not repeats or len(pieces := list(islice(self._pieces(iter(runs)), 2))) < 2:
                continue
            first, second = ({self._section(row) for row in piece} for piece in pieces)
            shared = min(first & second, default="")
            gaps = {b.rows[0][0] for a, b in pairwise(runs) if b.number > a.number + 1}
            if pieces[1][0][0] in gaps or len(first & second) >= max(2, len(first) / 2):
                name, line = quoted(self._label(self.name, pieces[0][0])), pieces[0][0][0]
                return Question(
                    "repeats",
                    f"The sections of {name} start on line {line}, and start again on line "
                    f"{pieces[1][0][0]}, with {quoted(shared)}. Are such rows separate reports?",
                    REPEATS,
                )
        return None

    def _pieces(self, runs: Iterator[Run]) -> Iterator[list[Row]]:
        """The rows of one key as separate reports, each ending where a section comes again."""
        head = list(islice(runs, DEALT // RUN))
        rows = [row for run in head for row in run.rows]
        if dealt := self._dealt(rows):
            yield from dealt
            head = []
        piece, names, last = list[Row](), set[str](), 0
        for run in chain(head, runs):
            after_gap, last = run.number > last + 1, run.number
            for row in run.rows:
                ahead = run.rows if after_gap and row is run.rows[0] else [row]
                again = not names.isdisjoint(map(self._section, ahead))
                # One that is far too long for a report is rejected as that.
                if (again and self._label(self.name, row)) or len(piece) > DEALT:
                    yield piece
                    piece, names = [], set()
                piece.append(row)
                names |= {self._section(row)} - {""}
        if piece:
            yield piece

    def _dealt(self, rows: list[Row]) -> list[list[Row]]:
        """If they are sorted by section, the first row of each makes a report, and so on."""
        lots = [list(same) for _, same in groupby(rows, self._section)]
        is_sorted = len(lots) == len(set(map(self._section, rows))) and min(map(len, lots)) > 1
        if len(rows) > 3 and is_sorted and all(self._label(self.name, row) for row in rows):
            return [list(filter(None, piece)) for piece in zip_longest(*lots)]
        return []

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
            and bool(above and labels[0] and above[self.column_map.report_fields.index("author")])
            and all(mine in ("", theirs) for mine, theirs in zip(labels, above, strict=True))
        )

    def _label(self, field: str, row: Row) -> str:
        return label(row[1][index]) if (index := self.columns[field]) < len(row[1]) else ""
