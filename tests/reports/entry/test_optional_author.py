from django.urls import reverse

from flatten.testing import assert_no_drift, drain
from reports.models import Author, FlatReport
from tests.reports.tab import Tab


def test_a_report_without_an_author_is_saved_listed_and_counted(
    client_for, editor, url, team, make_report
):
    client = client_for(editor)
    make_report()
    Tab(client, url("report_new")).fill(title="Roof", author="").sections(("Tiles", "4")).press()
    report = team.reports.get(title="Roof", author=None)
    drain()
    assert FlatReport.objects.get(pk=report.pk).total_score == 4
    pages = [url("list"), url("list") + "?sort=-author", url("list") + "?q=roof"]
    for page in [*pages, url("report", report.pk)]:
        text = client.get(page).text
        assert "Roof" in text
        assert "None" not in text
    dashboard = client.get(url("dashboard")).context["board"]
    assert dashboard.figures.all.reports == 2
    assert [bar.label for bar in dashboard.groups["author"].bars] == ["Ada"]
    [(text, link)] = dashboard.groups["author"].more
    assert text == "1 report without an author"
    assert [row.title for row in client.get(link).context["listing"].rows] == ["Roof"]
    assert list(Author.objects.values_list("name", flat=True)) == ["Ada"]


def test_an_author_can_be_removed_and_given_again(client_for, editor, url, make_report):
    report = make_report()
    for name in ("", "Bo"):
        Tab(client_for(editor), url("report_edit", report.pk)).fill(author=name).press()
        drain()
        assert FlatReport.objects.get().author_name == (name or None)
    assert [revision.differences for revision in report.revisions.all()] == [
        [["Author", None, "Bo"]],
        [["Author", "Ada", None]],
    ]
    assert_no_drift(FlatReport)


def test_the_admin_removes_an_author(client_for, staff, make_report):
    report = make_report()
    address = reverse("admin:reports_report_change", args=[report.pk])
    assert Tab(client_for(staff), address).fill(author="").press().status_code == 302
    report.refresh_from_db()
    assert report.author is None
