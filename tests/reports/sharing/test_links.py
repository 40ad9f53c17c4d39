import logging
import re

import pytest
from django.urls import reverse

from reports.follow_ups import changes
from reports.models import ReportLink, trash
from tests.reports.photos.pictures import add_photo
from tests.reports.photos.test_photos import shown
from tests.reports.tab import Tab


@pytest.fixture
def report(make_report, make_follow_up, viewer):
    sections = [("Pipes", "1", "5"), ("Valves", "3", "5"), ("Roof", None, "5")]
    report = make_report("<b>Boiler</b>", sections=sections, pass_mark=50, comment="Cold in here")
    add_photo(report, report.sections.first())
    make_follow_up(report, viewer, "Sweep up")
    changes.close(done := make_follow_up(report, viewer), "Soldered", who="bo")
    add_photo(report, follow_up=done)
    return report


@pytest.fixture
def share(client_for, editor, url, report):
    return lambda: Tab(client_for(editor), url("report_share", report.pk)).fill(name="The site")


def address_in(page):
    return re.search(r'id="address">([^<]+)', page.text)[1]


@pytest.fixture
def address(share):
    return address_in(share().press())


def test_a_link_shows_its_report_with_photos_and_follow_ups_and_leads_nowhere_else(client, address):
    page = client.get(address)
    for text in (
        "&lt;b&gt;Boiler",
        "40%",
        "below the pass mark",
        "Cold in",
        "Sweep up",
        "Soldered",
    ):
        assert text in page.text
    assert re.search(r"Out of</dt><dd>10.00", page.text)
    assert [client.get(src)["Content-Type"] for src in shown(page)] == ["image/jpeg"] * 2
    assert "/teams/" not in page.text
    assert "<form" not in page.text
    assert "no-store" in page["Cache-Control"]
    assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == ("no-referrer", "noindex, nofollow")
    assert client.post(address).status_code == 405
    assert ReportLink.objects.get().used_at


def test_a_link_opens_nothing_but_its_own_report(client, address, make_report):
    key = {"key": address.partition("key=")[2]}
    other = reverse("reports:linked_photo", args=[add_photo(make_report()).pk, "large"])
    assert client.get(other, key).status_code == 404
    assert client.get(reverse("reports:linked_export"), key).status_code == 404
    assert client.get(shown(client.get(address))[0].partition("?")[0]).status_code == 404


ENDS = {
    "revoked": lambda user, report, client, url: client.post(
        url("report_link_revoke", report.links.get().pk)
    ),
    "deleted": lambda user, report, client, url: trash.delete([report.pk], who="", via="form"),
    "demoted": lambda user, report, client, url: report.team.memberships.filter(user=user).update(
        role="viewer"
    ),
    "rejoined": lambda user, report, client, url: (
        report.team.memberships.filter(user=user).all().delete(),
        report.team.memberships.create(user=user, role="editor"),
    ),
    "deactivated": lambda user, report, client, url: (
        type(user).objects.filter(pk=user.pk).update(is_active=False)
    ),
}


@pytest.mark.parametrize("end", ENDS.values(), ids=ENDS)
def test_a_link_and_its_photos_stop_together(
    client, address, editor, owner, report, client_for, url, end
):
    addresses = [address, *shown(client.get(address))]
    end(editor, report, client_for(owner), url)
    assert [client.get(each).status_code for each in addresses] == [404] * 3
    listed = client_for(owner).get(url("shared")).text
    assert "The site</strong>" not in listed or "stopped: " in listed


def test_a_secret_is_made_once_and_is_neither_stored_nor_logged(share, client, caplog):
    tab = share()
    sent = dict(tab.values)
    address = address_in(tab.press())
    assert address_in(tab.fill(sent).press()) == address
    secret = address.partition("key=")[2]
    assert secret not in str(ReportLink.objects.values().get())
    logging.getLogger("django.server").warning("GET %s", address)
    assert ("xl-hidden" in caplog.text, secret in caplog.text) == (True, False)

    ReportLink.objects.update(revoked=True)
    assert "cannot be shown again" in tab.fill(sent).press().text
    assert client.get(address).status_code == 404
