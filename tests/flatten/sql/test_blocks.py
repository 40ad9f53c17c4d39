import pytest

from flatten.sql.blocks import Blocks


@pytest.fixture
def blocks(tmp_path, monkeypatch):
    monkeypatch.setattr("flatten.sql.blocks.homes", {})

    def load(text, name="module"):
        (tmp_path / f"{name}.sql").write_text(text)
        return Blocks(str(tmp_path / f"{name}.py"))

    return load


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"module\.sql"):
        Blocks(str(tmp_path / "module.py"))


def test_a_name_cannot_be_used_twice_in_one_file_or_in_two(blocks):
    with pytest.raises(ValueError, match="repeats the block 'twice'"):
        blocks("-- name: twice\nSELECT 1\n-- name: twice\nSELECT 2")
    blocks("-- name: shared\nSELECT 1", "first")
    with pytest.raises(ValueError, match=r"'shared' of .*first\.sql"):
        blocks("-- name: shared\nSELECT 2", "second")


@pytest.mark.parametrize("values", [{}, {"a": "1", "b": "2"}, {"a": 1}])
def test_a_block_takes_exactly_its_own_holes(blocks, values):
    with pytest.raises(TypeError):
        blocks("-- name: one\nSELECT {a}").render("one", **values)


def test_values_stay_values(blocks, db):
    odd = 'it\'s \\ "{a}" 100%'
    block = blocks("-- name: echo\n-- A comment.\nSELECT {a:text}, {b:texts}, {c:number}, {d:text}")
    assert block.run("default", "echo", a=odd, b=[odd, "NULL"], c=7, d=None) == [
        (odd, [odd, "NULL"], 7, None)
    ]
    with pytest.raises(TypeError):
        block.render("echo", a="", b=[], c="1; SELECT", d="")
