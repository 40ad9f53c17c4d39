"""A sheet's merged ranges."""

from array import array
from bisect import bisect_right
from collections.abc import KeysView

from reports.importing.refusal import MAX_MERGES, OverLimit


class Merges:
    """Lines count from 1, as in `Row`, and columns from 0, as positions in the header do."""

    def __init__(self) -> None:
        # Column → the first lines, last lines and first columns of the ranges that have copies
        # in it, from the top down. Arrays, since a large sheet can have millions.
        self._ranges: dict[int, tuple[array[int], array[int], array[int]]] = {}
        self._count = 0

    @property
    def columns(self) -> KeysView[int]:
        """The columns that hold a copy, in the rows read so far."""
        return self._ranges.keys()

    def origin(self, line: int, column: int) -> tuple[int, int] | None:
        """The line and column that a cell was filled from, or None if its value is its own."""
        if column not in self._ranges:
            return None
        tops, bottoms, lefts = self._ranges[column]
        index = bisect_right(tops, line) - 1
        if index < 0 or line > bottoms[index] or (tops[index], lefts[index]) == (line, column):
            return None
        return tops[index], lefts[index]

    def add(self, top: int, left: int, bottom: int, right: int) -> None:
        """Ranges are added from the top down. Each column of one counts towards the limit."""
        self._count += right - left + 1
        if self._count > MAX_MERGES:
            raise OverLimit(MAX_MERGES, "merged cells")
        for column in range(left + (top == bottom), right + 1):
            if column not in self._ranges:
                self._ranges[column] = array("i"), array("i"), array("i")
            for values, value in zip(self._ranges[column], (top, bottom, left), strict=True):
                values.append(value)
