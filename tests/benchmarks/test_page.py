import pytest

from benchmarks import page
from benchmarks.measures import MAIN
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


def test_a_measure_that_the_page_does_not_show_changes_nothing(file):
    page.write("soak", "A soak.", ROWS, "fast")
    assert file.read_text("utf-8") == TEXT


def test_the_page_has_a_block_with_the_method_of_each_main_measure():
    text = page.FILE.read_text("utf-8")
    assert sorted(page.BLOCK.findall(text)) == sorted(["machine", *MAIN])
    assert text.count("<!-- bench ") == len(MAIN) + 1
    assert [name for name in MAIN if page.method(name, MAIN[name].__doc__) not in text] == []
