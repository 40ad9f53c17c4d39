"""A workbook of one sheet, sent while it is written.

openpyxl and XlsxWriter have no byte to send until the last row is in, which for a large team is
later than a PaaS router will wait.
"""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import product
from string import ascii_uppercase
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Func, IntegerField, Sum
from django.db.models.functions import Greatest
from django.template.loader import render_to_string

from reports.analysis.export import REPORT_COLUMNS, Cell, Layout, Row, SectionRows, TooLarge
from reports.analysis.scope import Scope

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_ROWS = 1_048_576
MAX_CELL = 32_767  # In UTF-16 units.

# Each part of the package that never varies, and the template that holds it.
FIXED_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package-links.xml",
    "xl/workbook.xml": "workbook.xml",
    "xl/_rels/workbook.xml.rels": "workbook-links.xml",
    "xl/styles.xml": "styles.xml",
}
TEXT_STYLE, DATE_STYLE, SCORE_STYLE = 1, 2, 3  # Positions among the cellXfs of styles.xml.
COLUMNS = ["".join(c) for size in (1, 2, 3) for c in product(ascii_uppercase, repeat=size)]

EPOCH = date(1899, 12, 30)
FIRST_DATE = date(1900, 3, 1)  # Spreadsheets disagree on earlier days, so those go as text.
# What XML cannot hold is written _xHHHH_, and so is an underscore that would read as such a code.
UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def check_fits(scope: Scope, layout: Layout) -> None:
    """Refuses before the download starts, while there is still a page to say why on."""
    rows_each = Greatest("section_count", 1) if isinstance(layout, SectionRows) else 1
    _check_rows(scope.rows.aggregate(rows=Sum(rows_each, default=0))["rows"] + 1)
    # UTF-8 is never shorter than UTF-16 in units, so only these reports can have too long a cell.
    size = Func(
        *REPORT_COLUMNS.values(),
        *layout.columns,
        template="octet_length(concat(%(expressions)s))",
        output_field=IntegerField(),
    )
    large = scope.rows.alias(size=size).filter(size__gt=MAX_CELL)
    for key in large.values_list("pk", flat=True).distinct():
        for row in layout.rows(scope.team_rows.filter(pk=key)):
            for header, cell in zip(layout.header, row, strict=True):
                if isinstance(cell, str) and len(cell.encode("utf-16-le")) > 2 * MAX_CELL:
                    raise TooLarge(
                        f"The “{header}” of report {row[0]} has more than the {MAX_CELL:,} "
                        "characters that an Excel cell holds. Shorten it, or export as CSV."
                    )


def as_xlsx(source: Iterable[list[Row]]) -> Iterator[bytes]:
    outlet, written = _Outlet(), 0
    with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as package:
        for name, template in FIXED_PARTS.items():
            package.writestr(name, _template(template))
        head, tail = _template("sheet.xml").split("<sheetData/>")
        with package.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(f"{head}<sheetData>".encode())
            for batch in source:
                sheet.write("".join(_row(*row) for row in enumerate(batch, written + 1)).encode())
                written += len(batch)
                _check_rows(written)  # Reports may have arrived since `check_fits`.
                yield outlet.take()
            sheet.write(f"</sheetData>{tail}".encode())
    yield outlet.take()


class _Outlet(io.RawIOBase):
    """A stream that cannot seek, which makes `ZipFile` write strictly forwards."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.chunks.append(data)
        return len(data)

    def take(self) -> bytes:
        chunks, self.chunks = self.chunks, []
        return b"".join(chunks)


def _check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise TooLarge(
            f"This export has {rows:,} rows, and an Excel sheet holds {MAX_ROWS:,}. "
            "Narrow the filters, or export as CSV."
        )


def _template(name: str) -> str:
    return render_to_string(f"reports/analysis/xlsx/{name}")


def _row(number: int, row: Row) -> str:
    cells = [
        f'<c r="{column}{number}"{_content(cell)}</c>'
        for column, cell in zip(COLUMNS, row, strict=False)
        if cell is not None and cell != ""
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'


def _content(cell: Cell) -> str:
    if isinstance(cell, Decimal):
        return f' s="{SCORE_STYLE}"><v>{cell:f}</v>'
    if isinstance(cell, bool):
        return f' t="b"><v>{cell:d}</v>'
    if isinstance(cell, int):
        return f"><v>{cell}</v>"
    if isinstance(cell, date) and cell >= FIRST_DATE:
        return f' s="{DATE_STYLE}"><v>{(cell - EPOCH).days}</v>'
    return _text(str(cell))


@lru_cache(maxsize=64)  # A report's own cells repeat for each of its sections.
def _text(text: str) -> str:
    """A string cell, which no spreadsheet takes for a formula or a number."""
    xml = escape(UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text), {"\r": "&#13;"})
    return f' s="{TEXT_STYLE}" t="inlineStr"><is><t xml:space="preserve">{xml}</t></is>'
