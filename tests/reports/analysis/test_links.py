import re
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from flatten.testing import drain
from reports.mending import renaming
from reports.models import ExportLink
from reports.models.labels import KINDS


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


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_stays_with_its_name_through_renames_and_merges(
    make_link, make_report, team, client, kind
):
    for name in ("Beta", "Zeta", "Omega"):
        make_report(name, subject=name, author=name, tags=[name], sections=[(name, 1)])
    drain()
    address, credit = make_link(f"{kind}=beta"), {"who": "", "via": "form"}
    beta, zeta, omega = (KINDS[kind].objects.get(name=n) for n in ("Beta", "Zeta", "Omega"))

    def titles():
        return re.findall(r"R-\d,(\w+)", client.get(address).getvalue().decode())

    renaming.rename(beta, "Alpha", **credit)
    renaming.rename(zeta, "Beta", **credit)
    assert titles() == ["Beta"]
    drain()
    assert titles() == ["Beta"]
    renaming.merge(beta, omega, **credit)
    assert titles() == ["Beta", "Omega"]


def test_a_link_whose_name_is_deleted_gives_no_other_reports(make_link, make_report, team, client):
    make_report(tags=["x"])
    address = make_link("tag=x")
    team.tags.all().delete()
    make_report(tags=["x"])
    assert client.get(address).status_code == 410


def test_a_link_is_told_to_try_again(make_link, client):
    address = make_link()
    connection.check_constraints()
    connection.cursor().execute("ALTER TABLE reports_section DISABLE TRIGGER USER")
    response = client.get(address)
    assert (response.status_code, response["Retry-After"]) == (503, "60")
    assert "not being counted" in response.text


def test_revoking_a_link_leads_to_its_filters(make_link, make_report, owner, client_for, url):
    make_report(tags=["x"])
    for query, page in [("tag=x", ""), ("", "tag=x")]:
        make_link(query)
        revoke = url("export_link_revoke", ExportLink.objects.latest("pk").pk)
        assert client_for(owner).post(f"{revoke}?{page}").url == f"{url('export_links')}?tag=x"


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


def test_a_bad_or_unclear_filter_makes_no_link(make_link, make_report):
    make_report(tags=["café", "cafè"])
    for query in ("date_from=soon", "subject=Nowhere", "tag=cafe"):
        assert make_link(query) == ""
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


def test_the_secret_stays_out_of_the_web_servers_logs(
    transactional_db, make_link, make_report, start_web
):
    make_report()
    drain()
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
        cursor.execute("ALTER TABLE reports_template RENAME TO hidden")
        try:
            fetch(f"{address.path}?{address.query}")
        finally:
            cursor.execute("ALTER TABLE hidden RENAME TO reports_template")
    for line in (
        '"GET /export/?key=xl-hidden',
        "Not Found: /export/?key=xl-hidden",
        "Error handling",
    ):
        web.wait_for_log(line)
    assert address.query[-30:] not in web.log
