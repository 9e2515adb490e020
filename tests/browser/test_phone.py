"""What a small screen needs: the next thing to tap in sight, and movement that shows what happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import moves_on, next_to_move, open_table, sign_up, start_game, tap, tap_move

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


@pytest.mark.parametrize(
    ("game", "piece", "asked"),
    [
        ("alien-frontiers", "#af-tray .is-offered", "Now tap a lit facility"),
        ("moon", "[data-tap=pair-0]", "Now tap a lit space."),
        ("planetoria", ".is-ship.is-offered", "Now tap a lit field."),
    ],
)
def test_the_bar_says_what_to_tap_next(open_page, game, piece, asked):
    page = open_page(390)
    open_table(page, game, player_2="easy")
    next_to_move([page])
    tap(page, page.locator(piece))
    expect(page.locator("#next-tap")).to_contain_text(asked)
    expect(page.locator("#status")).to_be_hidden()
    tap(page, page.locator("#let-go"))
    expect(page.locator("#next-tap")).to_be_empty()
    expect(page.locator("#status")).to_be_visible()


def test_the_bar_points_to_lit_places_before_any_tap(open_page):
    page = open_page(390)
    page.set_viewport_size({"width": 390, "height": 600})
    open_table(page, "planetoria", player_2="easy")
    next_to_move([page])
    expect(page.locator("#more")).to_contain_text("lit below")
    tap(page, page.locator("#more"))
    expect(page.locator(".pl-stack.is-offered").first).to_be_in_viewport()

    open_table(page, "alien-frontiers", player_2="me")
    for _ in range(2):  # The last ship lights up its facilities by itself.
        tap_move(page, next(move for move in moves_on(page) if move.endswith("colonist-hub")))
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#more")).to_contain_text("lit below")


def test_a_hint_brings_its_space_into_sight(open_page):
    page = open_page(390)
    open_table(page, "moon", player_2="easy")
    next_to_move([page])
    move = next(move for move in moves_on(page) if move.endswith("F9.1"))
    page.evaluate("move => document.dispatchEvent(new CustomEvent('board:hint', { detail: { move } }))", move)
    assert page.evaluate(IN_REACH, "#board .is-hinted")
    space = page.locator(".moon-space.is-hinted").bounding_box()
    assert space["y"] + space["height"] <= page.locator("#note").bounding_box()["y"]


def test_new_chat_is_shown_in_the_bar_hides_nothing_and_leads_to_the_chat(open_page):
    reader, writer = sign_up(open_page(390), "ada"), sign_up(open_page(390), "ben")
    start_game([reader, writer], "moon")
    writer.get_by_label("Say something").fill("Good luck")
    writer.keyboard.press("Enter")
    button = reader.get_by_role("link", name="1 new in chat")
    box, bar = button.bounding_box(), reader.locator("#bar").bounding_box()
    assert box["y"] >= bar["y"]
    for part in (".bar-status", ".bar-actions"):
        assert reader.locator(part).bounding_box()["x"] >= box["x"] + box["width"]

    button.click()
    expect(reader.get_by_text("Good luck")).to_be_in_viewport()
    expect(button).to_have_count(0)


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
