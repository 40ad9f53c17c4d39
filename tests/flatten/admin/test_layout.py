import pytest
from django.db.models.functions import Now

from flatten.models.failures import Failure
from tests.flatten.admin.scenes import FAILURES, LABEL

ERROR = 'new row for relation "reports_flatreport" violates ' * 6 + "x" * 200 + " the end"


@pytest.mark.django_db(transaction=True)
def test_the_whole_error_is_in_view_at_any_width(on_call, page, live_server):
    Failure.objects.create(
        table=LABEL, key="1", error=ERROR, first_failed_at=Now(), failed_at=Now()
    )
    session = on_call.cookies["sessionid"]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    for width in (1280, 1030, 375):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(FAILURES)
        assert page.inner_text(".field-last_error") == ERROR
        hidden = page.locator(".results").evaluate("each => each.scrollWidth - each.clientWidth")
        assert hidden == 0, width
