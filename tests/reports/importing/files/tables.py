"""Workbooks written part by part, and ways to see a file's table."""

import io
import zipfile

import xlsxwriter

from reports.importing.files.formats import open_table
from reports.importing.options import Options

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SHEET, STYLES, TEXTS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"


def table(content, **choices):
    content = content.encode() if isinstance(content, str) else content
    return open_table(io.BytesIO(content), Options(**choices))


def grid(content, **choices):
    found = table(content, **choices)
    return [found.header, *(cells for _, cells in found.rows)]


def workbook(rows, merged=(), hidden=(), formats=None, **options):
    """`merged` are ranges such as "A2:A3", `hidden` are lines, and `formats` go by column."""
    with xlsxwriter.Workbook(file := io.BytesIO(), options) as book:
        sheet = book.add_worksheet()
        styles = {n: book.add_format({"num_format": f}) for n, f in (formats or {}).items()}
        for cells in merged:
            sheet.merge_range(cells, None)
        for index, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(index, column, value, styles.get(column))
        for line in hidden:
            sheet.set_row(line - 1, options={"hidden": True})
    return file.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def with_part(name, text):
    return zipped(parts_of(workbook([["title", "score"], ["Roof", 1]])) | {name: text})


def with_rows(xml, after=""):
    return with_part(
        SHEET, f'<worksheet xmlns="{MAIN}"><sheetData>{xml}</sheetData>{after}</worksheet>'
    )


def ods(*sheets):
    """Each sheet is the XML of its rows. The one named "Sheet3" is hidden."""
    tables = "".join(
        f'<table:table table:name="Sheet{n}" table:style-name="ta{n}">{rows}</table:table>'
        for n, rows in enumerate(sheets, 1)
    )
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = (
        f'<office:document-content {names} xmlns:calcext="urn:calcext"><office:automatic-styles>'
        '<style:style style:name="ta3"><style:table-properties table:display="false"/>'
        "</style:style></office:automatic-styles><office:body><office:spreadsheet>"
        f"{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )


def ods_row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"
