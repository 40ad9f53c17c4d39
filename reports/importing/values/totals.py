"""Whether a score that is repeated on a report's rows is really its total."""

from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from reports import limits
from reports.importing.files.cells import BadValue, Cell, quoted
from reports.importing.files.exports import is_export
from reports.importing.files.headings import fold
from reports.importing.questions import Question
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.notation import Notation
from reports.importing.values.spool import Spool

# How many reports with several scores decide it.
SAMPLE = 200
# Sections get the same score by chance on short scales, and seldom above this.
SHORT_SCALE = 10


class Repeat(NamedTuple):
    score: Decimal
    times: int
    line: int


def repeated_totals(
    spool: Spool, column_map: ColumnMap, notations: dict[int, Notation]
) -> Question | None:
    index = column_map.columns.get("score")
    if index is None or is_export(column_map.header):
        return None
    repeats: list[Repeat] = []
    varied = 0
    for _, runs in spool.groups():
        rows = list(islice((row for run in runs for row in run.rows), limits.MAX_SECTIONS))
        found = (_score(notations[index], cells, index) for _, cells in rows)
        scores = [score for score in found if score is not None]
        if len(set(scores)) > 1:
            varied += 1
        elif len(scores) > 1 and scores[0]:
            repeats.append(Repeat(scores[0], len(scores), rows[0][0]))
        if varied > SAMPLE / 10 or len(repeats) > SAMPLE:
            break
    if len(repeats) < max(4 * varied, 1) or not _beyond_chance(repeats, column_map):
        return None
    score, times, line = repeats[0]
    one, summed = (f"{number.normalize():f}" for number in (score, score * times))
    return Question(
        "score_per",
        f"The report on line {line} has {one} under {quoted(column_map.names[index])} on each of "
        f"{times} rows. Is its total {one}, or {summed}?",
        {"report": f"{one}: the score is the report's", "section": f"{summed}: each row counts"},
    )


def _beyond_chance(repeats: list[Repeat], column_map: ColumnMap) -> bool:
    scores = {repeat.score for repeat in repeats}
    lengths = {repeat.times for repeat in repeats}
    coincidences = sum(repeat.times - 1 for repeat in repeats)
    long_scale = max(map(abs, scores)) > SHORT_SCALE
    section = column_map.columns.get("section")
    if section is not None and fold(column_map.header[section]) == "section":
        # Laid out for us, so it takes more: findings, unlike a checklist, vary in number.
        return coincidences >= 3 and (long_scale or (len(scores) > 2 and len(lengths) > 1))
    return long_scale or (coincidences >= 3 and len(scores) > 1)


def _score(column: Notation, cells: list[Cell], index: int) -> Decimal | None:
    with suppress(BadValue, IndexError):
        return column.read(cells[index])[0]
    return None
