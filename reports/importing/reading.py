"""From a table to questions, or else to batches of reports. Nothing here writes."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, batched, rejects
from reports.importing.chosen_template import ChosenTemplate
from reports.importing.files.cells import Row, label
from reports.importing.files.exports import REJECT_HEADINGS, is_export, is_rejects
from reports.importing.files.table import Table
from reports.importing.former_ids import of_earlier_versions, regrouping, with_nothing_fixed
from reports.importing.journal import made_ids
from reports.importing.namesakes import Namesakes
from reports.importing.naming import FORMER_ID, MADE_ID, Naming, default_title, spare_ids
from reports.importing.options import Options
from reports.importing.refusal import FileRefused, ask
from reports.importing.rejects import origin_of
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.drafts import BadReport, Drafter
from reports.importing.values.grouping import Grouping
from reports.importing.values.row_reader import RowReader
from reports.importing.values.sections import SectionReader
from reports.importing.values.spool import Spool
from reports.importing.values.strays import Strays
from reports.importing.values.sums import SAMPLE, sums
from reports.importing.values.survey import Survey
from reports.importing.values.totals import repeated_totals
from reports.models import Report, ReportState

LOST_MAXIMUMS = (
    "The import that rejected these rows is no longer kept, nor is its row of maximums. "
    "Give the maximums in another way."
)


class Reading:
    def __init__(self, table: Table, options: Options, team_id: int | None = None) -> None:
        self.table, self.team_id = table, team_id
        # The import whose rejected rows the table holds. It settled what they alone would not show.
        self.origin = origin_of(team_id, table)
        if self.origin:
            per, repeats = options.score_per or "section", options.repeats or "together"
            options = replace(options, max_row=0, score_per=per, repeats=repeats)
        elif is_rejects(table.header) and options.max_row:
            raise FileRefused(LOST_MAXIMUMS, "template")
        self.template = ChosenTemplate(team_id, options.template)
        self.options = self.template.with_its_sections(table.header, options)
        ask(table.doubt)
        self.column_map = ColumnMap(table.header, self.options)
        self.column_map.check()
        self.reader = RowReader(table, self.column_map, self.template.sections)
        self.sections = SectionReader(self.reader, self.template.sections)
        self.survey = Survey(self.sections, self.origin.settled if self.origin else {})
        self.grouping = Grouping(self.reader)
        reports = Report.objects.filter(team_id=team_id or 0)
        # Those that were imported without ids.
        self.made = reports.filter(external_id__regex=f"{MADE_ID}|{FORMER_ID}")
        self.has_made_ids = bool(team_id) and self.made.exists()
        self.has_former_ids = (
            self.has_made_ids
            and not self.column_map.has_ids
            and reports.filter(external_id__regex=FORMER_ID).exists()
        )
        self.regrouping = regrouping(team_id, self.column_map) if team_id else []
        self.first: list[ReportState] = []

    def batches(self) -> Iterator[DraftBatch]:
        """Reads the whole table before the first batch, so a question comes before any write."""
        column_map, options = self.column_map, self.options
        given = [*column_map.places, *options.fixed, *["section"] * column_map.totals]
        empty = partial(
            DraftBatch,
            given,
            column_map.wide,
            on_conflict=options.on_conflict,
            adds_tags="tags" in given and "tags" not in column_map.places,
            exported=column_map.exported,
            decisions=options.decisions,
            checklist=self.template.sections if self.template.listed else (),
        )
        with closing(Spool()) as spool:
            spool.fill(self.grouping.runs(self.survey.rows()))
            ask(
                *self.survey.questions(),
                None if options.score_per else repeated_totals(spool, self.reader),
                None if options.repeats else self.grouping.question(spool),
            )
            self.sections.maximums.settle(self.reader.notations)
            yield from batched(self._outcomes(spool), empty)

    @property
    def remarks(self) -> list[str]:
        """Once the table is read: what a person should know, though it needs no answer."""
        return [*self.table.remarks, *self.survey.remarks, *self.column_map.remarks]

    @property
    def warnings(self) -> list[str]:
        """Once the table is read: what is likely to be a wrong choice."""
        summed = () if is_export(self.table.header) else sums(self.first)
        return [*self.regrouping, *islice(summed, 10)]

    def _outcomes(self, spool: Spool) -> Iterator[Draft | Reject]:
        strays = Strays(spool, self.reader)
        if not (self.column_map.wide or self.grouping.by_row):
            strays.find()
        naming = Naming(spool.db, self.reader, made_ids(self.origin))
        drafter = Drafter(self.sections, self.team_id)
        namesakes = Namesakes(spool, self.reader)
        if self.has_made_ids and not self.column_map.has_ids:
            namesakes.find(self.team_id, self.made, made_ids(self.origin))
        for key, whole in self.grouping.reports(spool):
            rows = list(islice(whole, limits.MAX_SECTIONS + 1))
            try:
                state = drafter.state(rows)
                if strays.shapes and (line := strays.line_for(key, state)):
                    reason = f"Left out because line {line}, which is rejected, may belong to it."
                    raise BadReport({rows[0][0]: reason})
            except BadReport as error:
                plain = map(self.sections.without_copied_scores, chain(rows, whole))
                for reject in rejects(plain, error.reasons):
                    spool.set_aside(reject.line, reject)
                continue
            if namesakes.waits(draft := self._draft(state, rows, naming)):
                spool.set_aside(rows[0][0], draft)
            else:
                yield draft
        # In the file's order, so that a corrected row finds its place among its sections.
        for held in spool.aside():
            if isinstance(held, Draft):
                yield namesakes.paired(held)
            else:
                yield held._replace(first=False) if held.line in strays.counted else held

    def _draft(self, state: ReportState, rows: list[Row], naming: Naming) -> Draft:
        if len(self.first) < SAMPLE:
            self.first.append(state)
        title = "" if state.title else default_title(state, self.column_map.has_ids)
        line, cells = rows[0]
        first_line = label(cells[0])[:20] if self.table.header[0] == REJECT_HEADINGS[0] else line
        former_id, formers = "", list[ReportState]()
        if not state.external_id:
            if state.title and self.has_former_ids:
                former_id, formers = of_earlier_versions(state, rows[0], naming)
            if naming.fixed:
                formers.append(with_nothing_fixed(state, rows, naming))
            state = state._replace(external_id=naming.numbered(naming.of_rows(rows, naming.fixed)))
        elif self.has_made_ids:
            former_id = naming.of_rows(rows, naming.fixed)
        if (maximums := self.sections.maximums).given:
            state = state._replace(sections=tuple(map(maximums.filled, state.sections)))
        state = self.template.applied(state)
        return Draft(
            state, rows, formers, former_id, spare_ids(state), title or f"Line {first_line}"
        )
