"""What a small screen needs: the next thing to tap in sight, and movement that shows what happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import moves_on, next_to_move, open_table, tap, tap_move

pytestmark = pytest.mark.browser

IN_REACH = """selector => [...document.querySelectorAll(selector)].every(target => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""
RECORD_MOTION = """() => {
    window.moved = new Set();
    document.addEventListener("animationstart", event => moved.add(event.animationName));
    document.addEventListener("board:sent", () => {
        for (const animation of document.getAnimations()) moved.add(animation.effect.target.id);
    });
}"""


def test_lit_places_below_the_screen_are_brought_into_sight(open_page):
    page = open_page(390)
    open_table(page, "alien-frontiers", player_2="easy")
    next_to_move([page])
    hub = page.locator("[data-tap=colonist-hub]")
    tap(page, page.locator("#af-tray .is-offered"))
    assert page.evaluate(IN_REACH, ".af-hit.is-offered")
    expect(page.locator("#more")).to_have_count(0)

    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 390, "height": 480})  # Too small to show them all.
    page.locator("[data-tap=solar-converter]").evaluate("facility => facility.scrollIntoView()")
    tap(page, page.locator("#af-tray .is-offered"))
    expect(page.locator("#more")).to_contain_text("more below")
    tap(page, page.locator("#more"))
    expect(hub).to_be_in_viewport(ratio=0.9)

    open_table(page, "moon", player_2="easy")
    next_to_move([page])
    page.set_viewport_size({"width": 390, "height": 420})
    tap(page, page.locator("[data-tap=pair-0]"))
    assert page.evaluate("scrollY") > 0


def test_ships_travel_dice_roll_and_the_bots_moves_are_captioned(open_page):
    page = open_page(390, reduced_motion="no-preference")
    open_table(page, "alien-frontiers", player_2="easy")
    next_to_move([page])
    page.evaluate(RECORD_MOTION)
    while docks := [move for move in moves_on(page) if move.startswith("dock")]:
        tap_move(page, docks[0])
    assert any(name.startswith("af-ship-") for name in page.evaluate("[...moved]"))

    page.evaluate("moved.clear(); scrollTo(0, 0)")
    tap_move(page, "end")
    expect(page.locator("#note")).to_contain_text(" rolls ")
    page.wait_for_function("() => moved.has('af-tumble')")
