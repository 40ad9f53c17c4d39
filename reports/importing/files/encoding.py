"""Which encoding a text file is in."""

from typing import IO

import chardet

from reports.importing.refusal import MAX_BYTES, FileRefused

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Every code page that Windows saves text in. The Chinese ones go by their supersets.
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}


def encoding_of(file: IO[bytes]) -> str:
    file.seek(0)
    found = chardet.detect(
        file.read(MAX_BYTES),
        max_bytes=MAX_BYTES,
        compat_names=False,
        include_encodings=(*UNICODE, *CODE_PAGES),
    )
    if not found["encoding"]:
        raise FileRefused(
            "The file is not CSV, TSV, xlsx, xls or ods. Save it as one of them.", "encoding"
        )
    # An export may go on beyond the part that was looked at.
    return found["encoding"].replace("ascii", "utf-8")
