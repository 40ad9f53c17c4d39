"""Walks every URL of the `reports` namespace, so that a new page is covered without a new test."""

import pytest
from django.urls import URLResolver, get_resolver, reverse
from django.views.defaults import server_error

from flatten.testing import drain
from reports.models import Membership, Photo, ReportLink
from reports.photos import storage

PUBLIC = {"linked_export", "login", "logout", "password_reset", "password_reset_confirm", "join"}
PUBLIC |= {"linked_report", "linked_photo"}
FOR_VIEWERS = {"subjects", "subject", "section", "list", "dashboard", "export", "choices", "report"}
FOR_VIEWERS |= {"due", "follow_ups", "follow_up", "photo"}
FOR_OWNERS = ("schedule", "export_link", "template", "member", "invitation", "names")
# These answer a row that is not in the team as they answer a second press: it is gone.
REMOVALS = {"member_change", "invitation_withdraw", "template_delete", "schedule_delete"}
KEY = 9001
SECRET = "Classified"
VALUES = {
    "IntConverter": KEY,
    "UUIDConverter": "00000000-0000-0000-0000-000000009001",
    "StringConverter": "small",
}


def routes(patterns=None, inherited=None):
    """Each URL's name and its converters."""
    for pattern in patterns or get_resolver().namespace_dict["reports"][1].url_patterns:
        converters = {**(inherited or {}), **pattern.pattern.converters}
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, converters)
        else:
            yield pattern.name, converters


@pytest.fixture
def walk(team, make_report, make_member):
    """Asks for each URL with GET and POST, and checks that this changes nothing."""
    owner = make_member(team, "viewer", SECRET)
    Membership.objects.filter(user=owner).update(id=KEY, role="owner")
    team.subjects.create(id=KEY, name=SECRET)
    team.export_links.create(id=KEY, name=SECRET, query="rows=wide&format=csv", made_by=owner)
    make_report(
        SECRET, id=KEY, subject=SECRET, author=SECRET, tags=[SECRET], sections=[(SECRET, "1")]
    )
    template = team.templates.create(id=KEY, name=SECRET)
    template.schedules.create(id=KEY, days=7).subjects.add(KEY)
    team.follow_ups.create(id=KEY, report_id=KEY, task=SECRET, assignee_id=KEY, due_on="2020-01-01")
    team.invitations.create(
        id=KEY, email=f"{SECRET}@example.com", invited_by=owner, expires_at="2999-01-01T00:00Z"
    )
    team.uploads.create(id=KEY, filename=SECRET, size=1, user=owner, due_at="2999-01-01T00:00Z")
    ReportLink.objects.create(id=KEY, report_id=KEY, name=SECRET, made_by=owner)
    photo = Photo.objects.create(id=VALUES["UUIDConverter"], team=team, report_id=KEY)
    storage.save(photo, "small", SECRET.encode())
    drain()

    def contents():
        rows = (team.reports, team.templates, team.memberships, team.invitations, team.uploads)
        rows += (Photo.objects, ReportLink.objects, team.follow_ups, template.schedules)
        return [list(manager.order_by("pk").values()) for manager in rows]

    def responses(client, slug=team.slug, only=""):
        before = contents()
        for name, converters in routes():
            if not name.startswith(only):
                continue
            values = {
                key: slug if key == "slug" else VALUES[type(converter).__name__]
                for key, converter in converters.items()
            }
            path = reverse(f"reports:{name}", kwargs=values)
            yield name, "slug" in converters, client.get(path)
            if name != "logout":
                yield (
                    name,
                    "slug" in converters,
                    client.post(path, {"remove": "", "role": "viewer"}),
                )
        assert contents() == before

    return responses


def body(response):
    return response.getvalue().decode(errors="replace")


def test_every_private_url_sends_a_stranger_to_sign_in(walk, client):
    for name, _, response in walk(client):
        if name not in PUBLIC:
            assert response.status_code == 302, name
            assert response.url.startswith(reverse("reports:login")), name


def test_every_team_url_is_missing_for_an_outsider(walk, client_for, outsider):
    for name, in_team, response in walk(client_for(outsider)):
        assert response.status_code == 404 or not in_team, name
        assert SECRET not in body(response), name
        assert "North" not in body(response), name


def test_no_url_reaches_another_teams_rows_from_ones_own_team(walk, client_for, outsider):
    keyed = {name for name, converters in routes() if converters.keys() > {"slug"}}
    for name, _, response in walk(client_for(outsider), slug="south"):
        assert response.status_code < 500, name
        if name in REMOVALS and response.request["REQUEST_METHOD"] == "POST":
            assert response.url.startswith("/teams/south/"), name
        elif name in keyed:
            assert response.status_code in (404, 405), name
        assert SECRET not in body(response), name


def test_a_viewer_can_only_read(walk, client_for, viewer):
    for name, in_team, response in walk(client_for(viewer)):
        if in_team and name not in FOR_VIEWERS:
            assert response.status_code == 403, name
        elif in_team and response.request["REQUEST_METHOD"] == "GET":
            assert response.status_code < 403, name


def test_an_editor_cannot_manage_the_team(walk, client_for, editor):
    for name, _, response in walk(client_for(editor), only=FOR_OWNERS):
        assert response.status_code == 403, name


def test_a_refusal_names_the_role_that_is_needed(client_for, viewer, url):
    page = client_for(viewer).get(url("report_new")).text
    assert "for editors and owners, and your role in North is viewer" in page


def test_error_pages_need_neither_a_request_nor_the_database(rf):
    assert "Something went wrong" in server_error(rf.get("/")).text


def test_a_removed_members_save_says_why_it_failed(client_for, editor, team, url):
    client = client_for(editor)
    team.memberships.filter(user=editor).delete()

    response = client.post(url("report_new"), {"title": "Roof"})

    assert response.status_code == 404
    assert "If you were removed from it, ask one of its owners" in response.text
    assert "Nothing was saved" in response.text
