"""The file and the flags of the commands that import, and how their questions name them."""

import csv
import shlex
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from django.core.management.base import CommandError

from reports.importing.files.cells import quoted
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import FIELDS, FIXABLE, HOLD, ON_CONFLICT, OPENING, SEVERAL, Options
from reports.importing.refusal import FileRefused, Question
from reports.importing.values.dates import ORDERS
from reports.importing.values.grouping import REPEATS
from reports.importing.values.numbers import MARKS
from reports.importing.values.totals import SCORE_PER
from reports.importing.values.words import REJECT
from reports.text import tidy

NOTHING = "Nothing was imported."
# A field of `Options` → how it is given.
FLAGS = {
    "columns": "--map FIELD=COLUMN or --set FIELD=TEXT",
    "sections": "--sections A,B or --map section=COLUMN",
    "fixed": "--set FIELD=TEXT",
    "words": "--score WORD=NUMBER",
    "empty": "--empty NUMBER",
    "maximum": "--max NUMBER",
    "max_row": "--max-row LINE",
    "template": "--template NAME",
    "score_per": "--score-per report or section",
    "repeats": "--repeats separate or together",
    "date_order": "--date-order dmy, mdy or ymd",
    "decimal": "--decimal point or --decimal comma",
    "encoding": "--encoding NAME",
    "sheet": "--sheet NAME",
    "header_row": "--header-row LINE",
}


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument

    def add_pairs(flag: str, metavar: str, text: str) -> None:
        add(flag, action="append", default=[], metavar=metavar, help=text)

    add_pairs("--map", "FIELD=COLUMN", f"take a field from this column: {', '.join(FIELDS)}")
    add_pairs("--set", "FIELD=TEXT", f"give every report this value: {', '.join(FIXABLE)}")
    add("--sections", default="", metavar="A,B", help="the score columns, for one row a report")
    add_pairs(
        "--score",
        "[COLUMN:]WORD=NUMBER",
        f"a word's worth, everywhere or in one column; empty means unscored, {REJECT} rejects",
    )
    add("--empty", default="", metavar="NUMBER", help="what an empty score is worth")
    add("--round", action="store_true", help="round scores to two places, halves away from zero")
    add("--max", default="", metavar="NUMBER", help="the maximum of every section")
    add("--max-row", type=int, metavar="LINE", help="the line of the maximums, or 0 for none")
    add("--template", default="", metavar="NAME", help="take its sections, answers and pass mark")
    add("--score-per", choices=list(SCORE_PER), default="", help="whose a repeated score is")
    add("--repeats", choices=list(REPEATS), default="", help="for rows whose sections start again")
    add_pairs("--on-conflict", "[ID=]CHOICE", f"for reports held back: {', '.join(ON_CONFLICT)}")
    add("--date-order", choices=list(ORDERS), default="", help="how to read 03/04/2025")
    add("--decimal", choices=[*MARKS, ".", ","], default="", help="how to read 1,234")
    add_opening_flags(parser)


def add_opening_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--encoding", default="", help="such as cp1250, for a file that is not Unicode")
    add("--sheet", default="", help="the sheet to read, in a workbook with several")
    add("--header-row", type=int, metavar="LINE", help="the line that holds the headings")
    add("--transpose", action="store_true", help="read a sheet that has a column for each report")


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """The file, seekable. What goes wrong with it becomes the command's error."""
    try:
        with ExitStack() as files:
            file = sys.stdin.buffer if path == "-" else files.enter_context(open(path, "rb"))
            if not file.seekable():
                copy = files.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, copy)
                yield copy
            else:
                yield file
    except FileRefused as refusal:
        if refusal.questions:
            raise CommandError("\n".join([*map(asked, refusal.questions), NOTHING])) from None
        raise CommandError(f"{advised(refusal)} {NOTHING}") from None
    except OSError as error:
        raise CommandError(f"{error.filename or path}: {error.strerror}.") from None


def advised(refusal: FileRefused) -> str:
    return f"{refusal} Use {FLAGS[refusal.option]}." if refusal.option else str(refusal)


def with_words_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--score -=0` for a flag."""
    joined: list[str] = []
    for argument in arguments:
        if joined[-1:] == ["--score"] and "=" in argument:
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def options_of(given: dict[str, Any]) -> Options:
    columns: dict[str, str] = {}
    more: dict[str, list[str]] = {}
    for field, heading in (_pair("--map", text, FIELDS) for text in given["map"]):
        if field in SEVERAL and heading and columns.get(field):
            more.setdefault(field, []).append(heading)
        else:
            columns[field] = heading
    fixed: dict[str, str] = {}
    for field, text in (_pair("--set", text, FIXABLE) for text in given["set"]):
        fixed[field] = f"{fixed[field]};{text}" if field == "tags" and field in fixed else text
    if given["header_row"] is not None and given["header_row"] < 1:
        raise CommandError("--header-row takes a line's number, counted from 1.")
    names = next(csv.reader([given["sections"].replace("\n", " ")], skipinitialspace=True), [])
    same = ("round", "max_row", "template", "score_per", "repeats", "date_order", *OPENING)
    ways = given["on_conflict"]
    decisions = dict(map(_decision, filter(None, [ways] if isinstance(ways, str) else ways)))
    return Options(
        columns=columns,
        more_columns=more,
        sections=[name for name in names if name.strip()],
        fixed=fixed,
        words=dict(map(_word, given["score"])),
        maximum=str(given["max"]),
        empty=str(given["empty"]),
        on_conflict=decisions.pop("", ""),
        decisions=decisions,
        decimal={".": "point", ",": "comma"}.get(given["decimal"], given["decimal"]),
        **{name: given[name] for name in same},
    )


def asked(question: Question) -> str:
    """The question, and the flags that answer it."""
    flag = FLAGS[question.option].split()[0]
    lines = [f"{question.text} Use {FLAGS[question.option]}:"]
    for value, meaning in question.answers.items():
        lines.append(f"  {flag} {shlex.quote(value)}" + f"    {meaning}" * (meaning != value))
    if question.words:
        lines.append(
            "  " + " ".join(f"{flag} {shlex.quote(f'{w}=NUMBER')}" for w in question.words)
        )
        lines.append(f"  Leave NUMBER out for unscored, or write {REJECT} to reject those rows.")
    return "\n".join(lines)


def _decision(text: str) -> tuple[str, str]:
    report, _, choice = text.rpartition("=")
    if choice not in ON_CONFLICT and not (report and choice == HOLD):
        raise CommandError(
            f"--on-conflict takes {', '.join(ON_CONFLICT)}, or one of those or {HOLD} after a "
            f"report's id and “=”, not {quoted(text)}."
        )
    return report, choice


def _pair(flag: str, text: str, fields: Sequence[str]) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    field = {fold(h): field for field in fields for h in usual_headings(field)}.get(fold(name))
    if not field or not equals:
        form = FLAGS["columns" if flag == "--map" else "fixed"].split()[1]
        raise CommandError(
            f"{flag} takes {form}, not {quoted(text)}. The fields are {', '.join(fields)}."
        )
    return field, value.strip()


def _word(text: str) -> tuple[str, str]:
    word, _, worth = text.rpartition("=")
    if not word.strip():
        raise CommandError(f"--score takes WORD=NUMBER, not {quoted(text)}.")
    return tidy(word), worth.strip()
