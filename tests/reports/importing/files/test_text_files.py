from datetime import date

import pytest

from reports.importing import refusal
from reports.importing.refusal import FileRefused
from tests.reports.importing.files.tables import grid
from tests.reports.importing.samples import HEADER, SECTIONS, many, read, scores


def test_scattered_rows_make_whole_reports_and_ids_stay_text():
    (boiler, roof), faults = read(SECTIONS)
    assert boiler[:5] == ("007", "Boiler room", "Ada", date(2025, 4, 15), {"heat", "gas"})
    assert scores(boiler) == [("Pipes", 4.5), ("Pipes", -3)]
    assert roof[:5] == ("7e1", "Roof", "Grace", None, set())
    assert scores(roof) == [("Tiles", None)]
    assert not faults


SEMICOLONS = (
    SECTIONS.replace("heat;gas", '"heat;gas"').replace("gas; heat", '"gas; heat"').replace(",", ";")
)
SAVED_AS = {
    "bom": SECTIONS.encode("utf-8-sig"),
    "utf-16": SECTIONS.replace(",", "\t").encode("utf-16"),
    "utf-16 without a bom": SECTIONS.encode("utf-16-le"),
    "crlf": SECTIONS.replace("\n", "\r\n"),
    "cr": SECTIONS.replace("\n", "\r"),
    "semicolons and decimal commas": SEMICOLONS.replace("4.5", "4,5"),
    "separator line": "sep=;\n" + SEMICOLONS,
    "spaces after separators": SECTIONS.replace(",", ", "),
    "header in words": SECTIONS.replace(
        HEADER, "ID, Title ,AUTHOR,Published On,Tags,Section,Score\n"
    ),
    "blank rows": "\n" + SECTIONS.replace("\n", "\n,,,,,,\n  \n"),
    "title above": "Inspections, spring\nAuthor:,Ada\n\n" + SECTIONS,
    "header repeated": SECTIONS.replace("7e1", HEADER + "7e1"),
    "trailing separators": SECTIONS.replace("\n", ",\n"),
    "no-break space": SECTIONS.replace("Boiler room", "Boiler\xa0room", 1),
    "a NUL in a text": SECTIONS.replace("Roof", "Ro\0of"),
    "fields on the first row only": SECTIONS.replace("Boiler room,Ada,2025-04-15,gas; heat", ",,,"),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    assert read(content) == read(SECTIONS)


@pytest.mark.parametrize(
    ("content", "choices", "message"),
    [
        ("", {}, "is empty"),
        (HEADER, {}, "no rows below"),
        (HEADER + 'a,"Roof,Ada,,,A,1\nb,Wall,Ada,,,A,1\n', {}, "Line 2 has a quotation mark"),
        ("title,author,Aroma\nRoof,Ada,1\n", {}, "Choose the columns that hold scores"),
        ("id,title,author,section,score,score\na,b,c,d,1,2\n", {}, "2 columns are headed “score”"),
        (SECTIONS, {"columns": {"title": "Farm"}}, "no column “Farm”"),
        (SECTIONS, {"encoding": "klingon"}, "not a known encoding"),
        ((HEADER + "a,é").encode("cp1252"), {"encoding": "utf-8"}, "not utf-8 text"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), {}, "has a password, or is not a workbook"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, {}, "not CSV, TSV, xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, choices, message):
    with pytest.raises(FileRefused, match=message):
        read(content, **choices)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("a,Wall,Ada,,,B,2", "disagree: title is “Wall” here and “Roof” on line 2"),
        ("a,Roof,Ada,,,B,4,5", "The header has 7 cells and this row has 8"),
        ("a,Roof,Ada,,,B", "The header has 7 cells and this row has 6"),
        ("a,Roof,Ada,,,,2", "section is empty"),
        (",,,,,B,2", "id is empty"),
        (f"a,Roof,Ada,,,{'B' * 201},2", "longer than the limit of 200"),
    ],
)
def test_one_bad_row_rejects_its_whole_report_and_no_other(row, reason):
    reports, faults = read(f"{HEADER}a,Roof,Ada,,,A,1\n{row}\nb,Door,Ada,,,A,1\n")
    assert [report.external_id for report in reports] == ["b"]
    assert list(faults) == [3]
    assert reason in faults[3]


def test_line_numbers_count_the_lines_inside_cells():
    _, faults = read(f'Title\n\n{HEADER}a,"Two\nlines",Ada,,,A,1\nb,Wall,Ada,,,,1\n')
    assert list(faults) == [6]
    assert "section is empty" in faults[6]


def test_a_report_may_have_a_thousand_sections_and_no_more():
    reports, faults = read(HEADER + "a,Roof,Ada,,,A,1\n" * 1000 + "b,Wall,Ada,,,A,1\n" * 1001)
    assert [len(report.sections) for report in reports] == [1000]
    assert faults == {1002: "The report has more than the limit of 1,000 sections."}


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_the_row_limit_counts_rows_and_not_blank_lines(monkeypatch, end):
    monkeypatch.setattr(refusal, "MAX_ROWS", 4)
    assert len(read(many(2).replace("\n", end * 2))[0]) == 2
    with pytest.raises(FileRefused, match="limit of 4 rows"):
        read(many(3).replace("\n", end))
    with pytest.raises(FileRefused, match="limit of 4 rows"):
        read(many(30).replace("\n", end))


def test_a_file_over_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(refusal, "MAX_BYTES", len(SECTIONS) - 1)
    with pytest.raises(FileRefused, match="larger than the limit"):
        read(SECTIONS)


def test_a_long_address_does_not_hold_up_finding_the_separator():
    address = "http://" + "a." * 9_000
    assert grid(f"title;link\nRoof, north;{address}\n\nBy: us\n")[1] == ["Roof, north", address]
