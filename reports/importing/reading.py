"""From a table to questions, or else to batches of reports. Nothing here touches the database."""

import marshal
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain, islice, permutations, starmap
from typing import Any

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, rejects
from reports.importing.files.cells import Cell, Row, is_blank, label, quoted
from reports.importing.files.table import Table
from reports.importing.options import REPORT_FIELDS, Options
from reports.importing.questions import Question, ask
from reports.importing.refusal import FileRefused, check_rows
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.dates import without_utc
from reports.importing.values.drafts import TOO_MANY_SECTIONS, BadReport, Drafter
from reports.importing.values.grouping import Grouping
from reports.importing.values.maximums import Maximums
from reports.importing.values.naming import Naming
from reports.importing.values.notation import DateColumn, Notation
from reports.importing.values.scores import ScoreColumn
from reports.importing.values.spool import Spool
from reports.importing.values.strays import Strays
from reports.importing.values.totals import repeated_totals
from reports.importing.values.words import Words
from reports.models import ReportState

# The database rows that one batch writes, which take about 200 ms; and its bytes of text.
BATCH_ROWS = 6_000
BATCH_TEXT = 2_000_000


@dataclass
class Precedent:
    """What a whole file showed, and its rejected rows alone would not."""

    # Column → the conventions that it may be written in.
    notations: dict[str, list[str]] = field(default_factory=dict)
    # Section → its maximum, from a row of the file.
    maximums: dict[str, str] = field(default_factory=dict)
    # The ids that were made for the reports that landed.
    ids: Iterable[str] = ()


class Reading:
    def __init__(
        self,
        table: Table,
        options: Options,
        template: dict[str, Decimal] | None = None,
        precedent: Precedent | None = None,
    ) -> None:
        ask(*(Question(doubt.option, doubt.question, doubt.answers) for doubt in table.doubts))
        if precedent:
            options = replace(
                options,
                max_row=0,
                score_per=options.score_per or "section",
                repeats=options.repeats or "together",
            )
        self.table, self.options, self.precedent = table, options, precedent or Precedent()
        self.column_map = ColumnMap.of(table.header, options)
        self.column_map.check(options)
        self.words = Words(options.words)
        self.notations = self._notations()
        inherited = {name: Decimal(text) for name, text in self.precedent.maximums.items()}
        self.maximums = Maximums(self.column_map, options, (template or {}) | inherited)
        self.drafter = Drafter(table, self.column_map, options, self.notations, self.maximums)
        self.grouping = Grouping(self.drafter)

    def batches(self) -> Iterator[DraftBatch]:
        """Reads the whole table before the first batch, so a question comes before any write."""
        batch, rows, text = self._empty_batch(), 0, 0
        for outcome in self._outcomes():
            if isinstance(outcome, Draft):
                batch.drafts.append(outcome)
                # The report and its revision, which have more indexes, count double.
                rows += 4 + len(outcome.state.sections) + len(outcome.state.tags)
                text += len(marshal.dumps(outcome.rows))
            else:
                batch.rejects.append(outcome)
                rows += 1
                text += len(marshal.dumps(outcome.cells))
            if rows >= BATCH_ROWS or text >= BATCH_TEXT:
                yield batch
                batch, rows, text = self._empty_batch(), 0, 0
        if rows:
            yield batch

    @property
    def settled(self) -> dict[str, Any]:
        """Once the table is read: the `Precedent` for its rejects, as JSON."""
        names = self.column_map.names
        from_row = {name: str(maximum) for name, maximum in self.maximums.from_row.items()}
        return {
            "notations": {names[i]: notation.settled for i, notation in self.notations.items()},
            "maximums": self.precedent.maximums | from_row,
        }

    @property
    def remarks(self) -> list[str]:
        """Once the table is read: what a person should know, though it needs no answer."""
        remarks, names = list(self.table.remarks), self.column_map.names
        if notes := self.column_map.notes:
            pairs = [f"{quoted(names[i])} in {quoted(names[notes[i]])}" for i in sorted(notes)[:3]]
            more = f", and {len(notes) - 3:,} more" * (len(notes) > 3)
            remarks.append(f"Notes are read for {', '.join(pairs)}{more}.")
        if ignored := self.column_map.ignored:
            more = f", and {len(ignored) - 30:,} more" * (len(ignored) > 30)
            remarks.append(f"Columns not imported: {', '.join(map(quoted, ignored[:30]))}{more}.")
        return remarks

    def _notations(self) -> dict[int, Notation]:
        columns, names = self.column_map.columns, self.column_map.names
        scores = [columns[f] for f in ("score", "max_score") if f in columns]
        scores += self.column_map.sections
        count = len(scores) + 1
        notations: dict[int, Notation] = {
            index: ScoreColumn(names[index], self.options, self.words, count) for index in scores
        }
        if (index := columns.get("published_on")) is not None:
            if index in notations:
                raise FileRefused("One column cannot hold both the date and a score.", "columns")
            notations[index] = DateColumn(names[index], self.options.date_order, count)
        for notation in notations.values():
            if not notation.chosen and notation.heading in self.precedent.notations:
                notation.possible &= set(self.precedent.notations[notation.heading])
        return notations

    def _empty_batch(self) -> DraftBatch:
        given = [*self.column_map.columns, *self.options.fixed, *["section"] * self.drafter.totals]
        return DraftBatch(
            given,
            bool(self.column_map.sections),
            on_conflict=self.options.on_conflict,
            adds_tags="tags" in given and "tags" not in self.column_map.columns,
        )

    def _outcomes(self) -> Iterator[Draft | Reject]:
        with closing(Spool()) as spool:
            spool.fill(self.grouping.runs(self._observed_rows()))
            self._ask(spool)
            self.maximums.settle(self.notations)
            strays = Strays(spool, self.drafter)
            if not (self.grouping.wide or self.grouping.by_row):
                strays.find()
            naming = Naming(spool, self.grouping.wide, self.precedent.ids)
            for key, rows in self._reports(spool):
                try:
                    state = self.drafter.state(rows)
                except BadReport as error:
                    rows = list(map(self.drafter.without_copied_scores, rows))
                    spool.set_aside(rejects(rows, error.reasons))
                    continue
                if strays.shapes and (line := strays.line_for(key, state)):
                    reason = f"Left out because line {line}, which is rejected, may belong to it."
                    spool.set_aside(rejects(rows, {rows[0][0]: reason}))
                else:
                    yield self._draft(state, rows, naming)
            # In the file's order, so that a corrected row finds its place among its sections.
            for reject in starmap(Reject, spool.aside()):
                yield reject._replace(first=reject.first and not strays.is_counted(reject.line))

    def _observed_rows(self) -> Iterator[tuple[Row, list[Cell]]]:
        """Each row, and its cells at full width. Shows the notations each value."""
        width, wide, delimited = len(self.table.header), self.grouping.wide, self.table.delimited
        observers = [(index, notation.observe) for index, notation in self.notations.items()]
        columns = self.column_map.columns
        names = [
            columns[f] for f in ("id", "title") if f in columns and f not in self.options.fixed
        ]
        merged, count = self.table.merges.columns, 0
        for count, row in enumerate(self.table.rows, 1):
            check_rows(count)
            line, cells = row
            observed = True
            if len(cells) != width:
                observed = not self.drafter.is_ragged(cells)  # whose cells may have moved
                cells = (cells + [""] * (width - len(cells)))[:width]
                if not delimited:
                    row = line, cells
            if wide and self.maximums.claims((line, cells)):
                for index in self.column_map.sections:
                    if any(map(str.isdigit, label(cells[index]))):
                        self.notations[index].observe(line, cells[index])
                continue
            # A row without a name is rejected whatever else it holds, so it raises no question.
            if observed and not (wide and names and is_blank([cells[i] for i in names])):
                own = self.drafter.without_copied_scores((line, cells))[1] if merged else cells
                for index, observe in observers:
                    observe(line, own[index])
            yield row, cells
        if not count:
            raise FileRefused("The file has a header, but no rows below it.")

    def _ask(self, spool: Spool) -> None:
        options = self.options
        if not self.grouping.wide:
            pair = [n for n in self.notations.values() if isinstance(n, ScoreColumn)]
            for one, other in permutations(pair, 2):
                one.follow(other)
        ask(
            self.maximums.question(),
            *(notation.question() for notation in self.notations.values()),
            self.words.question(),
            None if options.score_per else repeated_totals(spool, self.column_map, self.notations),
            None if options.repeats else self.grouping.question(spool),
        )

    def _reports(self, spool: Spool) -> Iterator[tuple[str, list[Row]]]:
        """The key and the rows of each report. One that is too long is set aside."""
        separate = self.options.repeats == "separate" and self.grouping.can_repeat
        for key, runs in spool.groups():
            whole = (row for run in runs for row in run.rows)
            pieces: Iterable[Iterable[Row]] = self.grouping.pieces(runs) if separate else [whole]
            for piece in map(iter, pieces):
                rows = list(islice(piece, limits.MAX_SECTIONS + 1))
                if len(rows) <= limits.MAX_SECTIONS:
                    yield key, rows
                    continue
                spool.set_aside(
                    Reject(line, cells, TOO_MANY_SECTIONS, line == rows[0][0], line == rows[0][0])
                    for line, cells in chain(rows, piece)
                )

    def _draft(self, state: ReportState, rows: list[Row], naming: Naming) -> Draft:
        former = None
        if not state.external_id:
            if (unfilled := self._as_first_read(state, rows[0])) != state:
                name = naming.next_id(unfilled, "former")
                former = unfilled._replace(external_id=name, sections=())
            state = state._replace(external_id=naming.next_id(state))
        return Draft(self.maximums.given_to(state) if self.maximums.given else state, rows, former)

    def _as_first_read(self, state: ReportState, row: Row) -> ReportState:
        """Version 0.1.0 left merged cells empty, and kept the date of a time in UTC."""
        line, cells = row
        columns, values = self.column_map.columns, {}
        index = columns.get("published_on")
        if index is not None and isinstance(cell := cells[index], str) and ":" in cell:
            values["published_on"] = self.notations[index].read(without_utc(cell))
        if merged := self.drafter.merged(line):
            for name in self.drafter.report_fields:
                if columns[name] in merged:
                    values[REPORT_FIELDS[name].attribute] = self.drafter.defaults[name]
        return state._replace(**values) if values else state
