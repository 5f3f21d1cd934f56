import pytest

from tests.web.browser import LAPTOP, collect_console_errors, launch_chromium


# Not session-scoped: while Playwright is open, `asyncio.run` fails on this thread.
@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as instance:
        yield instance


@pytest.fixture
def page_opener(browser):
    """A function that opens a URL in a new browser context. Console errors fail the test."""
    contexts, error_lists = [], []

    def open_page(address, device=LAPTOP):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        error_lists.append(collect_console_errors(page))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [error for page in error_lists for error in page] == []
