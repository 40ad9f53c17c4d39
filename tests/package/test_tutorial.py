import re

from devenv import ROOT
from tests.package.host import MODELS, OUTPUT, USE


def test_the_readme_opens_with_the_quickstarts_own_example():
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    declaration, session = blocks[:2]
    query, result = session.removeprefix(">>> ").split("\n", 1)
    assert declaration in MODELS
    assert f"print({query})" in USE
    assert result == OUTPUT


def test_the_tutorial_works_as_written(new_host):
    host = new_host()
    printed = host.run(USE)
    steps = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    for language, block in steps:
        if language == "python":
            heading, code = block.split("\n", 1)
            host.append(heading.removeprefix("# "), code)
        elif language == "sh":
            printed = host.run(block)
        else:
            assert block.strip() in printed
    assert "Ran 1 test" in printed
