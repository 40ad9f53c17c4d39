"""A button acts once however often it is pressed, and promises only what will happen."""

import pytest
from django.contrib import admin
from django.test import RequestFactory

from flatten.admin.buttons import BUTTONS
from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.models.tables import Action, Table
from flatten.worker import upkeep
from tests.flatten.admin.scenes import FAILURES, LABEL, OVERVIEW, plain, plan, work
from tests.flatten.threads import Elsewhere


def press(client, button, **form):
    page = client.post(f"{OVERVIEW}{LABEL}/{button}/", form, follow=True)
    [message] = page.context["messages"]
    return str(message)


@pytest.mark.parametrize("button", BUTTONS)
def test_a_button_pressed_twice_acts_once(on_call, make_failure, button):
    make_failure()
    Table.objects.update(paused=button == "resume")
    press(on_call, button), press(on_call, button)
    assert Action.objects.count() == 1


def test_a_rebuild_that_ends_between_two_clicks_is_not_repeated(on_call):
    def confirmation():
        return {"seen": on_call.get(f"{OVERVIEW}{LABEL}/rebuild/").context["seen"]}

    form = confirmation()
    press(on_call, "rebuild", **form)
    work()
    assert "rebuilt since you opened that page" in press(on_call, "rebuild", **form)
    assert not Outbox.objects.exists()
    assert "is queued" in press(on_call, "rebuild", **confirmation())


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_the_same_moment_queue_one_rebuild(admin_user, monkeypatch):
    console, request = admin.site.get_model_admin(Table), RequestFactory().post("/")
    request.user = admin_user
    monkeypatch.setattr(console, "message_user", lambda *message: None)

    def rebuild():
        console.operate(request, plan(), BUTTONS["rebuild"])

    first = Elsewhere(rebuild, before="enqueue")
    second = Elsewhere(rebuild)
    second.wait_until_blocked_or_done()
    first.finish(), second.finish()
    assert Outbox.objects.filter(route="*").count() == 1


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"paused": True}, "the table is paused"),
        ({"worker_seen_at": None}, "no worker has been seen in the last minute"),
        ({"definition": "other"}, "migrate has not installed this code's triggers"),
    ],
)
def test_work_that_has_to_wait_says_why(on_call, make_failure, state, reason):
    make_failure()
    upkeep.note_worker(plan())
    Table.objects.update(**state)
    for button in ("retry", "rebuild"):
        assert press(on_call, button).endswith(f"waits because {reason}.")
    page = plain(on_call.get(f"{FAILURES}{Failure.objects.get().pk}/change/").text)
    assert f"Queued. Attempts wait because {reason}." in page
    assert ("because" in press(on_call, "resume")) == ("paused" not in state)


def test_a_retry_with_nothing_failing_says_so(on_call):
    assert press(on_call, "retry") == f"No row of {LABEL} is failing any more."
    assert not Action.objects.exists()
