import pytest

from benchmarks import page
from benchmarks.measures import SHOWN
from benchmarks.results import Row

TEXT = (
    "<!-- bench machine -->\nslow\n<!-- end -->\n<!-- bench save -->\nold\n<!-- end -->\n"
    "Prose.\n<!-- bench form -->\nkept\n<!-- end -->\n"
)
ROWS = [Row("ours", 1.5, "×", "1 to 2").at_most(1.25)]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "FILE", tmp_path / "performance.md")
    page.FILE.write_text(TEXT, "utf-8")
    return page.FILE


def test_a_measure_that_was_run_is_rewritten_without_its_targets_and_the_others_stay(file):
    for _ in range(2):
        page.write("save", "A save.\n\n    Twice.", ROWS, "fast")
        assert file.read_text("utf-8") == TEXT.replace("slow", "fast").replace(
            "old\n",
            "**A save.** Twice. (`bin/bench save`)\n\n"
            "|  | Result | Spread |\n| --- | --: | --- |\n| ours | 1.5× | 1 to 2 |\n\n",
        )


def test_rows_that_name_a_column_stand_side_by_side():
    cells = [("build", "ours", 1), ("build", "theirs", 2), ("edit", "theirs", 3)]
    rows = [Row(label, value, "ms", column=column) for label, column, value in cells]
    assert page.table(rows).splitlines() == [
        "|  | ours | theirs |",
        "| --- | --: | --: |",
        "| build | 1 ms | 2 ms |",
        "| edit |  | 3 ms |",
    ]


def test_a_measure_that_the_page_does_not_show_changes_nothing(file):
    page.write("soak", "A soak.", ROWS, "fast")
    assert file.read_text("utf-8") == TEXT


def test_the_page_has_a_block_with_the_method_of_each_measure_that_it_shows():
    text = page.FILE.read_text("utf-8")
    assert sorted(page.BLOCK.findall(text)) == sorted(["machine", *SHOWN])
    assert text.count("<!-- bench ") == len(SHOWN) + 1
    assert [name for name in SHOWN if page.method(name, SHOWN[name].__doc__) not in text] == []
