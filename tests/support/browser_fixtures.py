"""Pages in the system's Chromium. A script error or a missing file fails the test."""

import re

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import SCREENS
from tests.support.needs import need_program

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# Chromium logs a refusal, a cut connection and a superseded request, though the page handles all.
_HANDLED = re.compile(
    r"status of 4\d\d|ERR_INTERNET_DISCONNECTED|htmx:(send(Error|Abort)|afterRequest)"
)


def launch(chromium, *args):
    return chromium.launch(executable_path=need_program(*_BROWSERS), args=list(args))


@pytest.fixture(scope="module")
def browser():
    """Ends with its module, because Playwright keeps an event loop running in this thread."""
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = launch(playwright.chromium)
        yield chromium
        chromium.close()


@pytest.fixture
def open_browser(browser):
    """A function that opens a page with cookies of its own: `open_browser(url, "phone")`."""
    contexts, errors = [], []

    def note(message):
        is_static = "/static/" in message.location["url"] and "status of" in message.text
        if message.type == "error" and (is_static or not _HANDLED.search(message.text)):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_page(base_url, screen="desktop", **options):
        context = browser.new_context(base_url=base_url, **SCREENS[screen], **options)
        contexts.append(context)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def new_page(live_server, transactional_db, open_browser):
    """A function that opens another person's browser on the live server: `new_page("phone")`."""
    return lambda screen="desktop", **options: open_browser(live_server.url, screen, **options)


@pytest.fixture
def phone(new_page):
    return new_page("phone")


@pytest.fixture
def desktop(new_page):
    return new_page("desktop")


@pytest.fixture(params=list(SCREENS))
def page(request, new_page):
    """Runs the test once at each width."""
    return new_page(request.param)
