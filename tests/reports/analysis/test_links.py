from contextlib import suppress
from datetime import timedelta
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from flatten.testing import drain
from reports.models import ExportLink


@pytest.fixture
def make_link(owner, client_for, url):
    def make(query="", user=owner, **fields):
        form = {"name": "Board pack", "stamp": uuid4(), **fields}
        response = client_for(user).post(f"{url('export_links')}?{query}", form)
        assert "no-store" in response["Cache-Control"]
        return response.context["address"]

    return make


def test_a_link_gives_its_own_export_and_no_other(make_link, make_report, other_team, client, get):
    make_report("Wanted", tags=["x"])
    make_report("Unwanted")
    make_report("Theirs", team=other_team, tags=["x"])
    address = make_link("tag=x", rows="wide")
    expected = get("export/", tag="x", rows="wide").getvalue()
    assert expected.count(b"\n") == 2
    for suffix in ("", "&tag=&rows=sections&team=south"):
        response = client.get(address + suffix)
        assert response.getvalue() == expected
        assert "no-store" in response["Cache-Control"]
        assert not response.cookies
    assert client.post(address).status_code == 405
    for wrong in (address[:-1], "/export/", f"/export/?key={ExportLink.objects.get().digest}"):
        assert client.get(wrong).status_code == 404


def test_a_link_follows_a_renamed_tag(make_link, make_report, team, client):
    make_report("Wanted", tags=["x"])
    address, tag = make_link("tag=x"), team.tags.get()
    tag.name = "y"
    tag.save()
    drain()
    assert b"Wanted" in client.get(address).getvalue()


def test_a_link_is_shown_once_and_stored_hashed(make_link, owner, client_for, url):
    stamp = uuid4()
    address = make_link(stamp=stamp)
    assert make_link(stamp=stamp) == address  # A double click.
    secret = address.partition("key=")[2]
    assert secret[3:] not in str(ExportLink.objects.values().get())
    assert secret not in client_for(owner).get(url("export_links")).text
    ExportLink.objects.update(made_at=timezone.now() - timedelta(minutes=1))
    assert make_link(stamp=stamp) == ""
    assert ExportLink.objects.count() == 1


def test_a_bad_filter_makes_no_link(make_link):
    assert make_link("date_from=soon") == ""
    assert not ExportLink.objects.exists()


@pytest.mark.parametrize("end", ["revoked", "rejoined", "demoted", "deactivated"])
def test_a_link_dies(make_link, team, owner, client, client_for, url, end):
    stamp = uuid4()
    address = make_link(stamp=stamp)
    assert client.get(address).status_code == 200
    if end == "revoked":
        client_for(owner).post(url("export_link_revoke", ExportLink.objects.get().pk))
        assert make_link(stamp=stamp) == ""
    elif end == "rejoined":
        team.memberships.get().delete()
        team.memberships.create(user=owner, role="owner")
    elif end == "demoted":
        team.memberships.update(role="editor")
    else:
        type(owner).objects.update(is_active=False)
    assert client.get(address).status_code == 404


def test_a_superusers_link_lasts_as_long_as_that_rank(make_link, superuser, client):
    address = make_link(user=superuser)
    assert client.get(address).status_code == 200
    type(superuser).objects.update(is_superuser=False)
    assert client.get(address).status_code == 404


def test_the_secret_stays_out_of_the_web_servers_logs(transactional_db, make_link, start_web):
    address = urlsplit(make_link())
    web = start_web(env={"GUNICORN_CMD_ARGS": "--access-logfile=- --log-level=debug"})

    def fetch(path):
        server = HTTPConnection(urlsplit(web.url).netloc)
        server.request("GET", path)
        response = server.getresponse()
        with suppress(IncompleteRead):
            response.read()
        server.close()
        return response.status

    assert fetch(f"{address.path}?{address.query}") == 200
    assert fetch(f"{address.path}%3F{address.query}") == 404
    with connection.cursor() as cursor:  # Fails a download that has begun.
        cursor.execute("ALTER TABLE reports_flatreport RENAME TO hidden")
        try:
            fetch(f"{address.path}?{address.query}")
        finally:
            cursor.execute("ALTER TABLE hidden RENAME TO reports_flatreport")
    for line in (
        '"GET /export/?key=xl-hidden',
        "Not Found: /export/?key=xl-hidden",
        "Error handling",
    ):
        web.wait_for_log(line)
    assert address.query[-30:] not in web.log
