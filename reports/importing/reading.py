"""From a table to questions, or else to batches of reports. Nothing here writes."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import chain, islice, permutations, starmap
from typing import Any

from django.db.models import QuerySet

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, batched, rejects
from reports.importing.files.cells import Cell, Row, first_of, is_blank, label, quoted
from reports.importing.files.exports import CHECKLIST, REJECT_HEADINGS
from reports.importing.files.headings import fold
from reports.importing.files.table import Table
from reports.importing.former_ids import of_earlier_versions, with_nothing_fixed
from reports.importing.journal import made_ids
from reports.importing.namesakes import Namesakes
from reports.importing.naming import FORMER_ID, MADE_ID, Naming, default_title, spare_ids, title_of
from reports.importing.options import Options
from reports.importing.questions import ask
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.drafts import TOO_MANY_SECTIONS, BadReport, Drafter
from reports.importing.values.grouping import Grouping
from reports.importing.values.maximums import Maximums
from reports.importing.values.notation import DateColumn, Notation
from reports.importing.values.row_reader import BadRow, RowReader
from reports.importing.values.scores import ScoreColumn
from reports.importing.values.sections import SectionReader
from reports.importing.values.spool import Spool
from reports.importing.values.strays import Strays
from reports.importing.values.sums import SAMPLE, sums
from reports.importing.values.totals import repeated_totals
from reports.importing.values.words import Words
from reports.models import Report, ReportState, SectionState, Upload


class Reading:
    """`origin` is the import whose rejected rows the table holds, and which settled what they alone
    would not show. `blank` is a new report of the chosen template."""

    def __init__(
        self,
        table: Table,
        options: Options,
        team_id: int | None = None,
        origin: Upload | None = None,
        blank: ReportState | None = None,
    ) -> None:
        self.team_id, self.origin, self.blank = team_id, origin, blank
        self.precedent = origin.settled if origin else {"notations": {}, "maximums": {}}
        listed = blank.sections if blank else ()
        ask(table.doubt)
        if origin:
            options = replace(
                options,
                max_row=0,
                score_per=options.score_per or "section",
                repeats=options.repeats or "together",
            )
        self.table, self.options = table, options
        self.is_rejects = table.header[:1] == [REJECT_HEADINGS[0]]
        self.column_map = ColumnMap.of(table.header, options)
        self.column_map.check(options)
        self.words = Words(options.words, listed)
        self.notations = self._notations()
        inherited = {name: Decimal(text) for name, text in self.precedent["maximums"].items()}
        tops = {s.name: s.max_score for s in listed if s.max_score is not None}
        self.maximums = Maximums(self.column_map, options, tops | inherited)
        self.listed = {fold(s.name): s for s in listed if any(getattr(s, p) for p in CHECKLIST)}
        self.reader = RowReader(table, self.column_map, options, self.notations)
        self.sections = SectionReader(self.reader, self.maximums, self.words, options.empty)
        # The columns that are left out, and have been empty so far.
        self.empty_columns = set(range(len(table.header))) - self.column_map.used
        self.first: list[ReportState] = []
        self.habits_taken: dict[str, str] = {}
        self.grouping = Grouping(self.reader)
        self.has_former_ids = self._with_ids(FORMER_ID).exists()

    def batches(self) -> Iterator[DraftBatch]:
        """Reads the whole table before the first batch, so a question comes before any write."""
        with closing(Spool()) as spool:
            yield from batched(self._outcomes(spool), self._empty_batch)

    @property
    def settled(self) -> dict[str, Any]:
        """Once the table is read: what its rejects take from it, as JSON."""
        names = self.column_map.names
        from_row = {name: str(maximum) for name, maximum in self.maximums.from_row.items()}
        return {
            "notations": {names[i]: notation.settled for i, notation in self.notations.items()},
            "maximums": self.precedent["maximums"] | from_row,
        }

    @property
    def remarks(self) -> list[str]:
        """Once the table is read: what a person should know, though it needs no answer."""
        headed = [f"{top} for {quoted(name)}" for name, top in self.maximums.in_headings.items()]
        maximums = [f"Headings give maximums: {first_of(headed, 3)}."] if headed else []
        habits = [
            f"{quoted(heading)} can be read in two ways, and is read as last time, with {way}."
            for heading, way in self.habits_taken.items()
        ]
        return [*self.table.remarks, *habits[:3], *maximums, *self.column_map.remarks]

    @property
    def warnings(self) -> list[str]:
        """Once the table is read: what is likely to be a wrong choice."""
        return list(islice(sums(self.first), 10))

    def _with_ids(self, pattern: str) -> QuerySet[Report]:
        """The team's reports with made ids, which only a file without ids has to look for."""
        if self.grouping.has_ids or not self.team_id:
            return Report.objects.none()
        return Report.objects.filter(team_id=self.team_id, external_id__regex=pattern)

    def _notations(self) -> dict[int, Notation]:
        names, scores = self.column_map.names, self.column_map.numbers
        count = len(scores) + 1
        notations: dict[int, Notation] = {
            index: ScoreColumn(names[index], self.options, self.words, count) for index in scores
        }
        if (index := self.column_map.columns.get("published_on")) is not None:
            if index in notations:
                raise FileRefused("One column cannot hold both the date and a score.", "columns")
            notations[index] = DateColumn(names[index], self.options.date_order, count)
        for notation in notations.values():
            if not notation.chosen and notation.heading in self.precedent["notations"]:
                notation.possible &= set(self.precedent["notations"][notation.heading])
        return notations

    def _empty_batch(self) -> DraftBatch:
        given = [*self.column_map.columns, *self.options.fixed, *["section"] * self.reader.totals]
        return DraftBatch(
            given,
            bool(self.column_map.sections),
            on_conflict=self.options.on_conflict,
            adds_tags="tags" in given and "tags" not in self.column_map.columns,
            exported=self.column_map.exported,
            decisions=self.options.decisions,
            checklist=self.blank.sections if self.blank and self.listed else (),
        )

    def _outcomes(self, spool: Spool) -> Iterator[Draft | Reject]:
        spool.fill(self.grouping.runs(self._observed_rows()))
        self._ask(spool)
        self.maximums.settle(self.notations)
        strays = Strays(spool, self.reader)
        if not (self.grouping.wide or self.grouping.by_row):
            strays.find()
        naming = Naming(spool.db, self.table.header, made_ids(self.origin))
        drafter = Drafter(self.reader, self.sections, self.team_id)
        namesakes = Namesakes(spool.db, self.column_map)
        if (made := self._with_ids(f"{MADE_ID}|{FORMER_ID}")).exists():
            namesakes.find(made, self._titles(spool), made_ids(self.origin))
        for key, whole in self.grouping.reports(spool, self.options.repeats == "separate"):
            rows = list(islice(whole, limits.MAX_SECTIONS + 1))
            if len(rows) > limits.MAX_SECTIONS:
                spool.set_aside(
                    Reject(line, cells, TOO_MANY_SECTIONS, not n, not n)
                    for n, (line, cells) in enumerate(chain(rows, whole))
                )
                continue
            try:
                state = drafter.state(rows)
            except BadReport as error:
                rows = list(map(self.sections.without_copied_scores, rows))
                spool.set_aside(rejects(rows, error.reasons))
                continue
            if strays.shapes and (line := strays.line_for(key, state)):
                reason = f"Left out because line {line}, which is rejected, may belong to it."
                spool.set_aside(rejects(rows, {rows[0][0]: reason}))
            elif not namesakes.waits(draft := self._draft(state, rows, naming)):
                yield draft
        yield from namesakes.paired()
        # In the file's order, so that a corrected row finds its place among its sections.
        for reject in starmap(Reject, spool.aside()):
            yield reject._replace(first=reject.first and not strays.is_counted(reject.line))

    def _titles(self, spool: Spool) -> Iterator[str]:
        """Those that the reports will have, from the first row of each."""
        for _, runs in spool.groups():
            with suppress(BadRow):
                own = partial(self.reader.filled, cells=self.reader.fitted(next(runs).rows[0][1]))
                yield own("title") or title_of(own("subject"), own("published_on"))

    def _observed_rows(self) -> Iterator[tuple[Row, list[Cell]]]:
        """Each row, and its cells at full width. Shows the notations each value."""
        width, wide, delimited = len(self.table.header), self.grouping.wide, self.table.delimited
        observers = [(index, notation.observe) for index, notation in self.notations.items()]
        columns = self.column_map.columns
        names = [columns[f] for f in ("id", "title", "subject", "published_on") if f in columns]
        if not {"id", "title", "subject"} & columns.keys() or {"title", "subject"} & {
            *self.options.fixed
        }:
            names = []
        merged, line = self.table.copies, 0
        excepted = self.sections.score_columns if self.words.own else ()
        for row in self.table.rows:
            line, cells = row
            observed = True
            if len(cells) != width:
                observed = not self.reader.is_ragged(cells)  # whose cells may have moved
                cells = (cells + [""] * (width - len(cells)))[:width]
                if not delimited:
                    row = line, cells
            if self.empty_columns:
                self.empty_columns = {index for index in self.empty_columns if cells[index] == ""}
            if wide and self.maximums.claims((line, cells)):
                for index in self.column_map.sections:
                    if any(map(str.isdigit, label(cells[index]))):
                        self.notations[index].observe(line, cells[index])
                continue
            # A row without a name is rejected whatever else it holds, so it raises no question.
            if observed and not (wide and names and is_blank([cells[i] for i in names])):
                own = self.sections.without_copied_scores((line, cells))[1] if merged else cells
                for index, observe in observers:
                    if not (index in excepted and self.sections.own_worth(index, own)):
                        observe(line, own[index])
            yield row, cells
        if not line:
            raise FileRefused("The file has a header, but no rows below it.")

    def _ask(self, spool: Spool) -> None:
        options = self.options
        if not self.grouping.wide:
            pair = [n for n in self.notations.values() if isinstance(n, ScoreColumn)]
            for one, other in permutations(pair, 2):
                one.follow(other)
        else:
            self.words.check_columns(self.column_map.names)
        for notation in self.notations.values():
            if notation.fall_back(habit := options.habits.get(notation.option, "")):
                self.habits_taken[notation.heading] = notation.conventions[habit]
        ask(
            self.maximums.question(),
            *(notation.question() for notation in self.notations.values()),
            self.words.question(),
            None if options.score_per else repeated_totals(spool, self.column_map, self.notations),
            None if options.repeats else self.grouping.question(spool),
        )

    def _draft(self, state: ReportState, rows: list[Row], naming: Naming) -> Draft:
        if self.grouping.wide and not self.column_map.exported and len(self.first) < SAMPLE:
            self.first.append(state)
        title = "" if state.title else default_title(state, self.grouping.has_ids)
        line = label(rows[0][1][0])[:20] if self.is_rejects else rows[0][0]
        former_id, formers = "", list[ReportState]()
        if not state.external_id:
            if state.title and self.has_former_ids:
                former_id, formers = of_earlier_versions(state, rows[0], self.reader, naming)
            if self.reader.fixed_names:
                formers.append(with_nothing_fixed(state, rows, self.reader, naming))
            made = naming.of_rows(rows, self.reader.fixed_names)
            state = state._replace(external_id=naming.numbered(made))
        spares = spare_ids(state)
        if self.maximums.given:
            state = self.maximums.given_to(state)
        if blank := self.blank:
            state = state._replace(
                template=blank.template,
                pass_mark=blank.pass_mark if state.pass_mark is None else state.pass_mark,
                sections=tuple(map(self._as_listed, state.sections)),
            )
        return Draft(state, rows, formers, former_id, spares, title or f"Line {line}")

    def _as_listed(self, section: SectionState) -> SectionState:
        """With its own copy of what the template says about it."""
        if not (listed := self.listed.get(fold(section.name))):
            return section
        return SectionState(*section[:5], *listed[5:])
