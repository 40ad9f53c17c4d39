"""Runs each recipe in docs/recipes.md as written.

A recipe is a `##` section. Its `python` blocks are an app's models.py, and its `pycon` blocks are a
session that starts with all the names of that module. Those in SQL need servers of their own,
and are run by tests/package/test_replicas.py.
"""

import doctest
import importlib
import re
import sys

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from devenv import ROOT
from flatten.checks import check_flat_models
from flatten.testing import drain

SECTIONS = re.split(r"^## ", (ROOT / "docs/recipes.md").read_text(), flags=re.M)[1:]
RECIPES = dict(section.split("\n", 1) for section in SECTIONS if "```sql" not in section)


def blocks(language, recipe):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", recipe, re.DOTALL))


@pytest.fixture
def migrate(db, settings, tmp_path, monkeypatch):
    def install(code):
        (tmp_path / "recipe").mkdir()
        (tmp_path / "recipe/models.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "recipe"]
        app = apps.get_app_config("recipe")
        assert check_flat_models([app]) == []
        with connection.schema_editor() as editor:
            for model in app.get_models():
                editor.create_model(model)
        drain()
        return importlib.import_module("recipe.models")

    yield install
    apps.all_models.pop("recipe", None)
    ContentType.objects.clear_cache()
    for name in ("recipe", "recipe.models"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_works_as_written(migrate, title):
    names = dict(vars(migrate(blocks("python", RECIPES[title]))))
    text = blocks("pycon", RECIPES[title])
    session = doctest.DocTestParser().get_doctest(text, names, title, "docs/recipes.md", 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session)
    assert result.attempted
    assert not result.failed
