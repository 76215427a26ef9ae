import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP
from tests.live import PATIENCE_S

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


# Playwright runs an event loop in this thread, where Django would refuse queries. So it ends with each module.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH. Install it to run the browser tests.")
    expect.set_options(timeout=PATIENCE_S * 1000)
    shell = shutil.which("chromium-headless-shell")  # it draws no toolbar, so a window costs a sixth of the CPU
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shell or chromium, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def new_page(screen=DESKTOP):
        contexts.append(browser.new_context(**screen))
        contexts[-1].set_default_timeout(PATIENCE_S * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []
