"""Finding the header among a table's first rows."""

import re

from reports.importing.files.cells import Row, label, quoted
from reports.importing.files.headings import recognised
from reports.importing.options import Options
from reports.importing.refusal import FileRefused, Question

# How many rows are looked at.
SEARCH_DEPTH = 50
# A number, a date or a time, in any notation.
FIGURE = re.compile(r"[-+]?\d[\d\s.,:/%TZ+-]*")


class _Shape:
    def __init__(self, row: Row, options: Options) -> None:
        self.line, cells = row
        # Position → text, for the cells that are not empty.
        self.texts = {i: text for i, c in enumerate(cells) if c != "" and (text := label(c))}
        self.figures = {i for i, text in self.texts.items() if FIGURE.fullmatch(text)}
        self.known = recognised(list(self.texts.values()), options)
        # As in “Title:”, “Kitchen audits”, “Date:”, “30 June”.
        colons = [text.endswith((":", "：")) for text in self.texts.values()]
        self.is_labels = all(colons[::2]) and not any(colons[1::2])

    def __str__(self) -> str:
        texts = list(self.texts.values())
        return ", ".join(map(quoted, texts[:6])) + " and more" * (len(texts) > 6)


def header_of(rows: list[Row], options: Options) -> tuple[int, Question | None]:
    """Its line or, if the file leaves a doubt, the likeliest line and the question."""
    if (chosen := options.header_row) is not None:
        if chosen not in dict(rows):
            raise FileRefused(f"Line {chosen} has no headings.", "header_row")
        return chosen, None
    if not rows:
        raise FileRefused("The file is empty.")
    likely = _likely([_Shape(row, options) for row in rows])
    answers = {str(shape.line): str(shape) for shape in sorted(likely, key=lambda s: s.line)}
    listed = " ".join(f"Line {line} has {text}." for line, text in answers.items())
    question = Question("header_row", f"Which line has the headings? {listed}", answers)
    return likely[0].line, question if len(likely) > 1 else None


def _likely(shapes: list[_Shape]) -> list[_Shape]:
    """The likeliest first."""
    plain = [shape for shape in shapes if not shape.is_labels] or shapes
    full = 0.7 * max(len(shape.texts) for shape in plain)
    best = max(plain, key=lambda shape: shape.known)
    if 2 * best.known > len(best.texts):
        return [best]
    if not best.known:
        best = next(shape for shape in plain if len(shape.texts) >= full)
    place = shapes.index(best)
    above, below = shapes[:place], shapes[place + 1 :]
    for index, shape in enumerate(below[:5]):
        if len(shape.texts) >= full and _heads(shape, below[index + 1 :]) and _outdoes(shape, best):
            return [shape, best]
    if best.known:
        return [best]
    # A header with few headings is not full, and then the first full row is one of values.
    sparse = [shape for shape in above[-1:] if len(shape.texts) > 1 and not shape.is_labels]
    if sparse and best.figures and _heads(sparse[0], [best, *below]):
        return [sparse[0], best]
    return [best, *(shape for shape in above[-3:] if len(shape.texts) >= max(full, 2))]


def _heads(shape: _Shape, below: list[_Shape]) -> bool:
    """Whether a row has words, which do not come again, over columns of figures."""
    figures = {index for other in below for index in other.figures}
    words = {shape.texts[index] for index in figures & shape.texts.keys() - shape.figures}
    again = any(words.intersection(other.texts.values()) for other in below)
    # One such word among several columns is more likely a score, such as “absent”.
    return 2 * len(words) > min(len(figures), 3) and not again and not shape.figures


def _outdoes(lower: _Shape, upper: _Shape) -> bool:
    """Whether the upper row has a mark of labels or groups, so that the lower is not just data."""
    different = len(set(lower.texts.values()))
    is_apart = lower.line > upper.line + 1 and different == len(lower.texts)
    return len(set(upper.texts.values())) < different or bool(upper.figures) or is_apart
