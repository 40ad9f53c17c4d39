"""Why a whole file is not imported, and the limits that a file must keep to."""

MAX_BYTES = 100 * 1024 * 1024
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000


class FileRefused(Exception):
    """Nothing was imported. `option` names the field of `Options` that can settle the matter."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


class Ambiguity(FileRefused):
    """A column can be read in two ways. More rows of the same file may tell which."""


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise FileRefused(
            f"{what} is larger than the limit of {MAX_BYTES // 1024**2} MB. "
            "Split it into several files."
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise FileRefused(
            f"The file has more than the limit of {MAX_ROWS:,} rows. Split it into several files."
        )
