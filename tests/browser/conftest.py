import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import PATIENCE_MS, Tab, find_chromium

expect.set_options(timeout=PATIENCE_MS)
# No page lives long enough to repay the optimising compilers, or frequent collections.
SHORT_LIVED = "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32"


@pytest.fixture(scope="module")
def browser():
    """Not session-wide: while Playwright's event loop runs, Django refuses to use the database."""
    with sync_playwright() as playwright:
        if (path := find_chromium(playwright)) is None:
            pytest.skip("Browser tests need Chromium: install it, or set CHROMIUM to its path.")
        yield playwright.chromium.launch(executable_path=path, args=[SHORT_LIVED])


@pytest.fixture
def open_tab(browser, request):
    """Opens a browser of its own for a person. No page may raise an error or break the CSP."""
    tabs = []

    def open_for(person=None, path=None, **options):
        site = person.site if person else request.getfixturevalue("site")
        tabs.append(Tab(browser, site, person, **options))
        if path:
            tabs[-1].page.goto(path)
        return tabs[-1]

    yield open_for
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
