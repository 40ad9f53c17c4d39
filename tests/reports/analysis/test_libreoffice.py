"""Our files, opened by a real spreadsheet."""

import io
import shutil
import subprocess
from contextlib import suppress
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from reports.analysis.export import LAYOUTS

SOFFICE = shutil.which("soffice")
pytestmark = pytest.mark.skipif(not SOFFICE, reason="LibreOffice is not installed.")

RISKY = ["=1+1", "2025;=1+1", "a;=1+1;b", 'a";=1+1;"', "a\t=1+1\tb", "a\n=1+1;b", "a,=1+1,b"]
COMMA, SEMICOLON, TAB = "44", "59", "9"


@pytest.fixture
def opened(tmp_path):
    """Each file's cells as LibreOffice reads them, with CSV split at `separators`."""

    def convert(files, separators=None):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        command = [SOFFICE, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
        command += [f"--infilter=CSV:{separators},34,76,1"] if separators else []
        command += ["--headless", "--convert-to", "xlsx", "--outdir", "out", *files]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
        paths = {name: (tmp_path / "out" / name).with_suffix(".xlsx") for name in files}
        return {
            name: list(openpyxl.load_workbook(path, data_only=not separators).active.rows)
            for name, path in paths.items()
        }

    return convert


def formulas(rows):
    return [cell.value for row in rows for cell in row if cell.data_type == "f"]


@pytest.mark.parametrize("separators", [COMMA, SEMICOLON, f"{COMMA}/{SEMICOLON}/{TAB}"])
def test_no_csv_of_ours_runs_a_formula(make_report, get, opened, tmp_path, separators):
    for text in RISKY:
        report = make_report(text, subject=text, tags=["a", "=1+1"], sections=[(text, 1)])
        report.sections.update(notes=text)
    files = {f"{rows}.csv": get("export/", rows=rows).getvalue() for rows in LAYOUTS}
    bad, rejects = tmp_path / "bad.csv", tmp_path / "rejects.csv"
    bad.write_bytes(files["sections.csv"].replace(b"1.00,", b"9,1"))
    with suppress(CommandError, SystemExit):
        call_command("import_reports", bad, team="north", rejects=rejects, stdout=io.StringIO())
    files |= {"rejects.csv": rejects.read_bytes(), "unescaped.csv": b"a\n=1+1\n"}

    sheets = opened(files, separators)
    assert formulas(sheets.pop("unescaped.csv")) == ["=1+1"]
    for name, rows in sheets.items():
        assert formulas(rows) == [], name
        if COMMA in separators:
            assert len(rows) == len(RISKY) + 1, name
            assert all(cell.value for cell in rows[0]), f"A row of {name} is too long."


def test_a_workbook_keeps_its_text_numbers_dates_and_verdicts(make_report, get, opened):
    day, sections = date(2025, 4, 3), [("点検", "4.5", "5")]
    make_report(
        "=1+1", external_id="007", subject="Café", published_on=day, pass_mark=80, sections=sections
    )
    sheets = opened(
        {f"{r}.xlsx": get("export/", rows=r, format="xlsx").getvalue() for r in LAYOUTS}
    )
    own = ["007", "=1+1", "Ada", datetime(2025, 4, 3), None]
    assert {name: [cell.value for cell in rows[1]] for name, rows in sheets.items()} == {
        "reports.xlsx": [*own, 1, 4.5, "Café", 5, 90, True],
        "wide.xlsx": [*own, 1, 4.5, "Café", 5, 90, True, 4.5],
        "sections.xlsx": [*own, "点検", 4.5, 5, None, "Café"],
    }
