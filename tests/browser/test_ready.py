"""A live game calls its players, wherever on the site they are."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_table, sign_up

pytestmark = pytest.mark.browser


def test_a_host_on_another_page_is_called_and_the_room_follows(open_page):
    ada, ben, cleo = (sign_up(open_page(390), name) for name in ("ada", "ben", "cleo"))
    url = open_table(ada, "comet", 3, clock="live-easy")
    ada.fill("[name=name]", "half a na")
    ben.goto(url)
    ben.get_by_role("button", name="Take a seat").click()
    expect(ada.get_by_role("button", name="Remove ben")).to_be_visible()
    expect(ada.locator("[name=name]")).to_have_value("half a na")

    ada.goto("/rules/moon/")
    ada.mouse.wheel(0, 1000)
    cleo.goto(url)
    cleo.get_by_role("button", name="Take a seat").click()
    expect(ada.get_by_role("button", name="I am ready")).to_be_in_viewport()
    for page in (ben, ada):
        expect(page.locator("#table")).to_have_count(0)
        page.get_by_role("button", name="I am ready").click()
    for page in (ada, ben, cleo):
        expect(page.locator("#table")).to_be_visible()


def test_the_form_proposes_a_clock_only_for_a_listed_table(open_page):
    page = open_page()
    page.goto("/tables/new/?game=comet")
    clock = page.locator("[name=clock]")
    expect(clock).to_have_value("slow")
    page.select_option("[name=player_2]", "easy")
    expect(clock).to_have_value("none")
    clock.select_option("live")
    page.select_option("[name=player_2]", "")
    expect(clock).to_have_value("live")
