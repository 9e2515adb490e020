"""Every page, on a phone and on a desktop: axe-core finds nothing serious in either theme,
and nothing scrolls sideways."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.showroom import VISITS, furnish, request_review
from tests.browser.steps import scrolls_sideways
from tests.security.routes import TABLE
from tests.visitor import Visitor

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# The preloading of axe trips over imported stylesheets, and its errors would be taken for the page’s.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
# CI visits one of each kind of page, on a phone and in German, which has the longer words.
# `make test-all` visits all.
SAMPLE = """
    /  /accounts/signup/  /tables/new/?game=moon  /settings/notices/  /decks/{full_deck}/  /leagues/{league}/
    /tables/{frontiers}/  /tables/{launch}/  /tables/{duel}/  /tables/{frontiers_ended}/replay/?at=150
"""
CASES = [
    pytest.param(who, path, status, width, locale, marks=[] if in_ci else pytest.mark.long)
    for who, path, status in VISITS
    for width, locale, in_ci in [(390, "de-DE", path in SAMPLE.split()), (1440, "en-GB", False)]
]


@pytest.fixture(scope="module")
def showroom(site):
    site.stop()  # Its worker would take due work from under the services.
    furnished = site.call(furnish)
    site.start()
    return furnished


def in_language(english, locale):
    with translation.override(locale[:2]):
        return translation.gettext(english)


def serious_faults(page, within=None, **options):
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page, within, options=AXE_OPTIONS | options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


@pytest.mark.parametrize(("who", "path", "status", "width", "locale"), CASES)
def test_a_page_is_accessible_and_fits_the_screen(
    open_page, site, showroom, who, path, status, width, locale
):
    page = open_page(width, color_scheme="light", locale=locale)
    if session := showroom["sessions"].get(who):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    if path.endswith("/review/"):
        site.call(request_review, showroom["names"]["moon_ended"])
    assert page.goto(path.format(**showroom["names"])).status == status
    assert "?next=" not in page.url
    if path.endswith("/review/"):
        expect(page.get_by_role("heading", name=in_language("Your costliest turns", locale))).to_be_visible(
            timeout=300_000
        )

    assert not scrolls_sideways(page)
    assert not (faults := serious_faults(page)), "\n".join(faults)
    page.emulate_media(color_scheme="dark")
    assert not (faults := serious_faults(page, runOnly=["color-contrast"])), "\n".join(
        ["When dark:", *faults]
    )


def test_axe_does_find_a_fault(open_page):
    page = open_page()
    page.goto("/rules/")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.split()[0] for fault in serious_faults(page)] == ["button-name"]


def test_no_page_is_missing_from_the_list(site, showroom):
    """The security tests name every route. Any that shows somebody a whole page must be visited here."""

    def is_a_page(path):
        for who in ("owner", "organiser", "visitor"):
            answer = Visitor(site.url, showroom["sessions"].get(who, "")).http.get(path)
            if answer.is_success and "<main" in answer.text:
                return True
        return False

    def route_of(path):
        return resolve(urlsplit(path).path).route

    names = showroom["names"]
    visited = {route_of(path.format(**names)) for _, path, status in VISITS if status == 200}
    paths = {row.request.format(**names).split()[1] for row in TABLE if not row.request.startswith("SOCKET")}
    assert is_a_page("/")
    assert [path for path in sorted(paths) if route_of(path) not in visited and is_a_page(path)] == []
