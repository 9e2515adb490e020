"""A voyage on a phone, from the Moon's page to the second table and the standings."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import scrolls_sideways, tap
from tests.browser.test_moon import play_to_the_end

pytestmark = pytest.mark.browser


def test_a_phone_goes_from_the_form_to_the_second_table_and_the_standings(open_page):
    page, watcher = open_page(390), open_page(390)
    page.goto("/rules/moon/")
    page.get_by_role("link", name="Play the voyage").first.click()
    expect(page.get_by_label("Play the voyage")).to_be_checked()
    expect(page.locator("[name=option_adventure]")).to_be_hidden()
    page.locator("[name=seats][value='1']").check(force=True)
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("body[data-connected] #table")).to_be_attached()
    standings = page.locator(".about a[href^='/voyages/']").get_attribute("href")
    watcher.context.add_cookies(page.context.cookies())  # The same player's second tab.
    watcher.goto(standings)
    expect(watcher.locator("body[data-connected] #overall")).to_contain_text("No game is finished yet")

    play_to_the_end([page])
    expect(watcher.locator("#overall")).to_contain_text("After game 1 of")
    tap(page, page.get_by_role("button", name="Continue: 2, The Journey"))
    expect(page.locator(".about")).to_contain_text("Voyage, game 2 of")
    expect(page.locator("#result")).to_have_count(0)

    page.goto("/")
    page.locator("#voyages a").click()
    expect(page.locator("#game-1 tbody tr")).to_have_count(2)
    expect(page.locator("#game-2")).to_contain_text("Under way")
    expect(page.locator("main")).to_contain_text("not the published campaign")
    assert not scrolls_sideways(page)
