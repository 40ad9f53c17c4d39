from dataclasses import asdict

import pytest

from benchmarks import page
from benchmarks.measures import MEASURES
from benchmarks.results import Row
from devenv import SetupError

METHODS = {"save": "A save.\n\n    Twice.", "form": "A form."}
TEXT = "<!-- bench save -->\nold\n<!-- end -->\nProse.\n<!-- bench form -->\nkept\n<!-- end -->\n"


def kept(*rows, size="100000"):
    return {size: {"save": {"at": "2026", "setting": "", "rows": [asdict(row) for row in rows]}}}


def test_a_measure_that_was_run_is_rewritten_without_its_targets_and_the_others_stay():
    results = kept(Row("ours", 1.5, "×", "1 to 2").at_most(1.25))
    text = page.rewritten(TEXT, METHODS, results)
    assert text == TEXT.replace(
        "old\n",
        "**A save.** Twice. (`bin/bench save`)\n\n"
        "|  | Result | Spread |\n| --- | --: | --- |\n| ours | 1.5× | 1 to 2 |\n\n",
    )
    assert page.rewritten(text, METHODS, results) == text


def test_a_trial_at_another_size_changes_nothing():
    assert page.rewritten(TEXT, METHODS, kept(Row("ours", 1, "ms"), size="2000")) == TEXT


def test_variants_with_the_same_figures_get_a_column_each():
    labels = ["a: read", "b: read", "a: write", "b: write"]
    rows = [Row(label, number, "ms") for number, label in enumerate(labels)]
    assert page.table(rows).splitlines()[2:] == [
        "| read | 0 ms | 1 ms |",
        "| write | 2 ms | 3 ms |",
    ]


@pytest.mark.parametrize(
    "text", [TEXT.replace("form", "forms"), TEXT.replace("<!-- end -->", "", 1)]
)
def test_a_wrong_marker_is_refused(text):
    with pytest.raises(SetupError, match="marker"):
        page.rewritten(text, METHODS, {})


def test_the_page_has_only_markers_of_measures():
    text = page.FILE.read_text("utf-8")
    assert page.rewritten(text, dict.fromkeys(MEASURES, ""), {}) == text
