import pytest

from tests.reports.tab import Tab


@pytest.fixture
def new_tab(client_for, editor, url):
    return lambda: Tab(client_for(editor), url("report_new")).fill(title="Roof", author="Ada")


@pytest.fixture
def edit_tab(client_for, editor, url):
    return lambda report: Tab(client_for(editor), url("report_edit", report.pk))
