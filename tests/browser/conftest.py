"""Chromium, and a real site for it to visit."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site import Site

NAMES = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
# The same engine without the browser's own interface, which takes nearly half of a test's processor time.
HEADLESS_SHELL = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser(request):
    """For one module at a time: while Playwright's event loop runs, Django refuses database calls."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on the PATH.")
    marker = request.node.get_closest_marker("browser")
    path = CHROMIUM if marker and marker.kwargs.get("full") else HEADLESS_SHELL or CHROMIUM
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


@pytest.fixture
def open_page(browser, site):
    """`open_page(width)` is a new visitor's page. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(width=1440, **options):
        viewport = {"width": width, "height": 844 if width < 600 else 900}
        options = {"reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(base_url=site.url, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
