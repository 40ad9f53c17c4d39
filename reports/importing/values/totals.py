"""Whether a score that is repeated on a report's rows is really its total."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from reports import limits
from reports.importing.files.cells import BadValue, Row, quoted
from reports.importing.files.exports import is_export
from reports.importing.files.headings import fold
from reports.importing.refusal import Question
from reports.importing.values.row_reader import RowReader
from reports.importing.values.spool import Spool

SCORE_PER = {"report": "It is the report's total", "section": "Each row has its own score"}
# How many reports with several scores decide it.
SAMPLE = 200
# Sections get the same score by chance on short scales, and seldom above this.
SHORT_SCALE = 10


def repeated_totals(spool: Spool, reader: RowReader) -> Question | None:
    if "score" not in reader.column_map.columns or is_export(reader.table.header):
        return None
    # Line → the scores of the report that starts there.
    repeats: dict[int, list[Decimal]] = {}
    varied = 0
    for _, runs in spool.groups():
        rows = list(islice((row for run in runs for row in run.rows), limits.MAX_SECTIONS))
        if len(set(scores := list(_scores(rows, reader)))) > 1:
            varied += 1
        elif len(scores) > 1 and scores[0]:
            repeats[rows[0][0]] = scores
        if varied > SAMPLE / 10 or len(repeats) > SAMPLE:
            break
    if len(repeats) < max(4 * varied, 1) or not _beyond_chance(list(repeats.values()), reader):
        return None
    line, scores = next(iter(repeats.items()))
    one, summed = (f"{number.normalize():f}" for number in (scores[0], Decimal(sum(scores))))
    return Question(
        "score_per",
        f"The report on line {line} has {one} under {quoted(reader.heading('score'))} on each of "
        f"{len(scores)} rows. Is its total {one}, or {summed}?",
        {"report": f"{one}: the score is the report's", "section": f"{summed}: each row counts"},
    )


def _beyond_chance(repeats: list[list[Decimal]], reader: RowReader) -> bool:
    scores, lengths = {same[0] for same in repeats}, list(map(len, repeats))
    are_many, long_scale = sum(lengths) - len(lengths) >= 3, max(map(abs, scores)) > SHORT_SCALE
    if "section" in reader.column_map.columns and fold(reader.heading("section")) == "section":
        # Laid out for us, so it takes more: findings, unlike a checklist, vary in number.
        return are_many and (long_scale or (len(scores) > 2 and len(set(lengths)) > 1))
    return long_scale or (are_many and len(scores) > 1)


def _scores(rows: list[Row], reader: RowReader) -> Iterator[Decimal]:
    index = reader.column_map.columns["score"]
    for _, cells in rows:
        with suppress(BadValue, IndexError):
            if (score := reader.notations[index].read(cells[index])[0]) is not None:
                yield score
