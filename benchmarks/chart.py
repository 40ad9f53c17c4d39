"""docs/images/performance.svg: each comparison as a panel of bars."""

from html import escape
from typing import Any

from benchmarks.lab import QUICK
from benchmarks.results import Row
from devenv import ROOT

FILE = ROOT / "docs" / "images" / "performance.svg"
MEASURES = ("form", "update", "backlog", "rebuild", "peers")
WIDTH, LABELS, BARS, LINE = 760, 340, 310, 22
OURS, BASELINE = "#2563eb", "#9ca3af"


def panels(runs: dict[str, Any]) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for name in MEASURES:
        for row in (Row(**fields) for fields in runs[name]["rows"] if fields["panel"]):
            found.setdefault(row.panel.format(reports=f"{QUICK:,} reports"), []).append(row)
    return found


def draw(runs: dict[str, Any]) -> None:
    shapes, y = [], 0
    for title, rows in sorted(panels(runs).items()):
        y += LINE + 10
        shapes.append(f'<text x="16" y="{y}" font-weight="600">{escape(title)}</text>')
        longest = max(row.value for row in rows)
        for row in rows:
            y += LINE
            length = max(BARS * row.value / longest, 1)
            colour = OURS if row.label.startswith("flatten") else BASELINE
            label = escape(row.label.partition(": ")[0])
            shapes += [
                f'<text x="{LABELS - 8}" y="{y}" text-anchor="end">{label}</text>',
                f'<rect x="{LABELS}" y="{y - 12}" width="{length:.1f}" height="15" '
                f'fill="{colour}"/>',
                f'<text x="{LABELS + length + 6:.1f}" y="{y}">{row.amount(row.value)}</text>',
            ]
    FILE.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + LINE}" '
        f'width="{WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" '
        'fill="#111827">\n<title>django-flatten beside its baselines</title>\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n",
        "utf-8",
    )
