import pytest
from django.db.models.functions import Now

from flatten.models.failures import Failure
from tests.flatten.admin.scenes import FAILURES, LABEL

ERROR = 'new row for relation "reports_flatreport" violates ' * 6 + "x" * 200 + " the end"

BROKEN_WORDS = """table => {
  const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT), broken = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/\\b[\\w.]{2,30}\\b/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.mark.django_db(transaction=True)
def test_the_whole_error_is_in_view_and_no_word_breaks(admin_user, client_for, page, live_server):
    Failure.objects.create(
        table=LABEL, key="1234567", error=ERROR, first_failed_at=Now(), failed_at=Now()
    )
    session = client_for(admin_user).cookies["sessionid"]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    for width in (1280, 1030, 375):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(FAILURES)
        assert page.inner_text(".field-last_error") == ERROR
        hidden = page.locator(".results").evaluate("each => each.scrollWidth - each.clientWidth")
        assert hidden == 0, width
        assert page.locator("#result_list").evaluate(BROKEN_WORDS) == [], width
