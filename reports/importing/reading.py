"""From a table to batches of reports. Nothing here touches the team's data."""

import hashlib
import json
import marshal
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, plain, rejects
from reports.importing.files.cells import Row, label
from reports.importing.files.headings import fold
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.refusal import FileRefused, check_rows
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.drafts import TOO_MANY_SECTIONS, BadReport, Drafter
from reports.importing.values.notation import DATES, NUMBERS, Notation
from reports.importing.values.spool import Spool
from reports.models import ReportState

# The database rows that one batch writes, which take about 200 ms; and its bytes of text.
BATCH_ROWS = 6_000
BATCH_TEXT = 2_000_000


class Reading:
    def __init__(self, table: Table, options: Options) -> None:
        self.table = table
        self.column_map = column_map = ColumnMap.of(table.header, options)
        column_map.check()
        scores = [column_map.columns[f] for f in ("score", "max_score") if f in column_map.columns]
        kinds = dict.fromkeys(scores + column_map.sections, NUMBERS)
        if (index := column_map.columns.get("published_on")) is not None:
            if index in kinds:
                raise FileRefused("One column cannot hold both the date and a score.", "columns")
            kinds[index] = DATES
        self.notations = {
            index: Notation(kind, table.header[index], getattr(options, kind.option), len(kinds))
            for index, kind in kinds.items()
        }
        self.drafter = Drafter(column_map, self.notations, table.delimited)

    def batches(self) -> Iterator[DraftBatch]:
        """Reads the whole table before the first batch, so a refusal comes before any write."""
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

    def _empty_batch(self) -> DraftBatch:
        return DraftBatch(list(self.column_map.columns), bool(self.column_map.sections))

    def _outcomes(self) -> Iterator[Draft | Reject]:
        with closing(Spool()) as spool:
            spool.fill(self._keyed_rows())
            for notation in self.notations.values():
                notation.settle()
            for group in spool.groups():
                rows = list(islice(group, limits.MAX_SECTIONS + 1))
                if len(rows) > limits.MAX_SECTIONS:
                    for line, cells in chain(rows, group):
                        first = line == rows[0][0]
                        yield Reject(line, cells, TOO_MANY_SECTIONS, first, first)
                    continue
                try:
                    state = self.drafter.state(rows)
                except BadReport as error:
                    yield from rejects(rows, error.reasons)
                else:
                    yield Draft(state if state.external_id else self._named(state, spool), rows)

    def _keyed_rows(self) -> Iterator[tuple[str, Row]]:
        """Each row with a key that the rows of its report share. Shows the notations each value."""
        columns, width = self.column_map.columns, len(self.column_map.header)
        fields = ["id"] if "id" in columns else self.drafter.report_fields
        key_columns = [columns[field] for field in fields]
        observers = [(index, notation.observe) for index, notation in self.notations.items()]
        key, count = "", 0
        for count, row in enumerate(self.table.rows, 1):
            check_rows(count)
            line, cells = row
            if len(cells) < width:
                cells = cells + [""] * (width - len(cells))
            for index, observe in observers:
                observe(line, cells[index])
            identity = [label(cells[index]) for index in key_columns]
            if any(identity) and ("id" in columns or not self.column_map.sections):
                key = "=" + "\x1f".join(identity)
            elif not ("section" in columns and label(cells[columns["section"]])):
                key = str(line)
            # Otherwise it is a section under merged or empty cells, and stays with the row above.
            yield key, row
        if not count:
            raise FileRefused("The file has a header, but no rows below it.")

    def _named(self, state: ReportState, spool: Spool) -> ReportState:
        """Gives a report an id made from its content, so that the same file finds it again."""
        sections: list = list(state.sections)
        if self.column_map.sections:  # whatever the order and the case of the columns
            sections = sorted((fold(section.name), section.score) for section in sections)
        content = json.dumps([state[:-1], sections], default=plain)
        digest = hashlib.sha256(content.encode()).hexdigest()[:20]
        count = spool.occurrence(digest)
        return state._replace(external_id=digest if count == 1 else f"{digest}-{count}")
