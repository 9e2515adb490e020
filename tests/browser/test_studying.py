"""Looking back and trying moves out, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_table, start_game, tap, tap_move

pytestmark = pytest.mark.browser


@pytest.fixture
def players(open_page):
    """The one to move, then the other."""
    pages = [open_page(390), open_page(390)]
    start_game(pages, "comet")
    return sorted(pages, key=lambda page: not page.locator("#all-moves").count())


def test_one_tap_plays_the_rivals_turn_and_a_log_line_shows_its_position(players):
    first, second = players
    for move in ("take 2", "rest"):
        tap_move(first, move)
    expect(second.locator("#all-moves")).to_be_attached()
    table = second.url
    second.get_by_role("link", name="Watch the last moves").click()
    for words in ("takes 2 ice", "rests"):
        expect(second.locator(".replay-bar #status")).to_contain_text(words)
    expect(second.locator("#all-moves")).to_be_attached()
    assert second.url.startswith(table + "?seat=")

    second.locator(".to-log").click()
    second.locator("#log li").filter(has_text="takes 2 ice").get_by_role("link").click()
    expect(second.locator("#status")).to_contain_text("1 / 2")


def test_a_line_is_tried_out_of_turn_and_then_played_as_a_plan(players):
    first, second = players
    second.get_by_role("link", name="Try it out").click()
    expect(second.locator(".mode")).to_contain_text("Trying it out")
    tap(second, second.locator("#bar-rest"))
    second.get_by_role("button", name="Change the luck").click()
    second.get_by_label("Die 1").select_option("3")
    second.get_by_role("button", name="Use these").click()
    expect(second.locator("#log")).to_contain_text("3 ice melts")
    for key in ("comet", "lumps-2"):
        tap(second, second.locator(f'[data-tap="{key}"].is-offered'))
    expect(second.locator("#log")).to_contain_text("takes 2 ice")
    second.reload()
    second.locator("#to-sandbox-tools").click()
    second.get_by_role("button", name="Keep as my plan").click()

    expect(second.locator("body[data-connected] #table")).to_be_attached()
    expect(second.locator("#planned")).not_to_be_attached()
    tap_move(first, "rest")
    tap(second, second.get_by_role("button", name="Plan: Take 2 ice"))
    expect(first.locator("#log")).to_contain_text("takes 2 ice")
    expect(second.locator("#planned")).not_to_be_attached()


def test_a_double_tap_on_confirm_does_not_undo_it(open_page):
    page = open_page(390)
    open_table(page, "moon", player_2="easy")
    page.get_by_role("button", name="Menu").click()
    page.locator("#site-menu").get_by_role("link", name="Try it out").click()
    expect(page.locator(".mode")).to_contain_text("Trying it out")
    tap(page, page.locator("#board .is-offered"))
    tap(page, page.locator("#board .is-offered:not(.is-picked)"))
    confirm = page.locator("#bar-confirm")
    box = confirm.bounding_box()
    spot = (box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)
    page.clock.set_fixed_time(1_800_000_000)
    page.mouse.click(*spot)
    expect(page.locator("#play:not(.is-sending) #status")).to_contain_text("Pick a pair")
    assert page.evaluate("spot => document.elementFromPoint(...spot).id", spot) == "undo"
    page.evaluate("window.sent = false; addEventListener('submit', () => (sent = true))")
    page.mouse.click(*spot)
    assert not page.evaluate("sent")
    tap(page, page.locator("#undo"))
    expect(confirm).to_be_visible()
