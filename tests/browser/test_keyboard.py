"""Playing on the drawn boards with Tab, Enter and Escape alone, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import is_over, moves_on, next_to_move, open_table

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PLAYABLE = "#board .is-offered, #bar .is-offered, #candidates button, .bar-move"
ENDS_TURN = ".bar-move[data-final]"


def has_focus(page, selector):
    return page.evaluate("selector => document.activeElement.matches(selector)", selector)


def tab_to(page, selector):
    for _ in range(150):
        if has_focus(page, selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}.")


def enter_a_move(page):
    """Press Enter until a move is made. The page must lead the focus from each tap to the next."""
    revision = page.locator("#table").get_attribute("data-revision")
    waiting = page.locator(f"#play:not(.is-sending) #table[data-revision='{revision}']")
    for _ in range(8):
        assert has_focus(page, PLAYABLE), page.evaluate("document.activeElement.outerHTML.slice(0, 200)")
        page.keyboard.press("Enter")
        if not waiting.count():
            break
    expect(page.locator(f"#play:not(.is-sending) #table:not([data-revision='{revision}'])")).to_be_attached()


def enter_a_turn(page):
    """A move on the board, and as many more as it takes until the turn may be ended.

    Once the page has no moves it is not asked again: by then a bot may have handed the turn back.
    """
    enter_a_move(page)
    while moves_on(page):
        if page.locator(ENDS_TURN).count():
            tab_to(page, ENDS_TURN)
            enter_a_move(page)
            return
        enter_a_move(page)


def latest_event(page):
    return page.locator("#log li > :first-child, #log li:not([id])").first.inner_text()


def expect_announced(page):
    """The live region has the latest event, and what is asked now."""
    announcer = page.locator("#announcer[aria-live=polite]")
    expect(announcer).to_contain_text(latest_event(page))
    expect(announcer).to_contain_text(page.locator("#status").inner_text())


@pytest.mark.long
def test_a_solo_game_is_played_by_keyboard_and_each_round_is_announced(open_page):
    page = open_page()
    open_table(page, "moon", seats=1)
    tab_to(page, "#board .is-offered")
    rounds = 0
    while not is_over(page):
        before = latest_event(page)
        enter_a_move(page)
        if latest_event(page) != before:
            rounds += 1
            expect_announced(page)
    assert rounds >= 8
    assert has_focus(page, "#result")
    tab_to(page, "#result .primary")


@pytest.mark.long
@pytest.mark.parametrize("game", ["alien-frontiers", "planetoria"])
def test_a_whole_game_is_played_by_keyboard_and_each_turn_is_announced(open_page, game):
    page = open_page()
    open_table(page, game, player_2="easy")
    next_to_move([page])
    tab_to(page, "#board .is-offered")
    page.keyboard.press("Enter")
    expect(page.locator("#board .is-picked").first).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.locator("#board .is-picked")).to_have_count(0)

    if "suggest" in moves_on(page):  # An opening of one ship would be overrun at once.
        tab_to(page, "#bar [value=suggest]")
    enter_a_turn(page)
    assert next_to_move([page])
    while next_to_move([page]):
        expect(page.locator("#announcer")).to_contain_text("Your turn.")
        expect_announced(page)
        enter_a_turn(page)
    assert has_focus(page, "#result")
