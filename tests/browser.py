"""Chromium on the live server, without the races between a test and a page that is loading."""

import threading

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from devenv import programs
from tests.processes import wait_until

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Playwright would type into a page before its scripts have run, but waits for a disabled control.
# The observer also sees a page that a script writes over this one.
DISABLED_WHILE_LOADING = """{
  const mark = () => {
    const root = document.documentElement;
    if (root) root.ariaDisabled = document.readyState === "complete" ? null : "true";
    document.addEventListener("readystatechange", mark);
  };
  new MutationObserver(mark).observe(document, { childList: true });
}"""


@pytest.fixture
def browser(live_server, transactional_db, monkeypatch):
    """Playwright keeps an event loop running in this thread, so it lasts one test."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=programs.CHROMIUM.find(), args=CHROMIUM_FLAGS
        )
        yield chromium
        chromium.close()
        # Django opens separate connections under an event loop, and nothing else would close them.
        connections.close_all()
    # A request that is still being answered could deadlock with emptying the database.
    wait_until(lambda: not any("process_request" in each.name for each in threading.enumerate()))


@pytest.fixture
def page(browser, live_server):
    """A tab whose relative URLs lead to the live server. A JavaScript error fails the test."""
    context = browser.new_context(base_url=live_server.url)
    context.add_init_script(DISABLED_WHILE_LOADING)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors


def go_by(control):
    """Clicks, and waits for the next page, even if a script asks for it later."""
    with control.page.expect_navigation():
        control.click()


def scrolls_sideways(page, parts="html"):
    page.wait_for_load_state()  # for its styles
    return page.locator(parts).evaluate_all("all => all.some(e => e.scrollWidth > e.clientWidth)")


def first_held(page, routes):
    """Takes the oldest of the requests that a test holds back, once there is one."""
    wait_until(lambda: page.evaluate("0") or routes)  # Handlers run only during a call.
    return routes.pop(0)
