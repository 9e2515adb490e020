"""Alien Frontiers, played on its drawn board."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.site import wait_for

pytestmark = pytest.mark.browser

GAME = "alien-frontiers"


def eager_move(moves, fuel, ore):
    """Head for colonies, so that the game is short: steps at the Hub, and what a launch costs."""
    gather = ["solar-converter", "lunar-mine"] if fuel < ore else ["lunar-mine", "solar-converter"]
    for wish in ("launch", "land", "colonist-hub", *gather, "end"):
        if fitting := [move for move in moves if wish in move.split()]:
            return fitting[len(fitting) // 2]
    return moves[0]


def resources(page):
    return [int(count) for count in page.locator(".af-own button.af-count").all_inner_texts()]


def pieces(page):
    """Where each ship is, and what is on the planet."""
    return page.evaluate(
        """() => [
            ...[...document.querySelectorAll(".af-ship")].map(ship => [
                ship.id, ship.parentNode.closest("[id]").id, ship.ariaLabel,
            ].join()),
            ...[...document.querySelectorAll(".af-territory")].map(territory => territory.ariaLabel),
        ]"""
    )


@pytest.mark.long
def test_two_players_finish_a_game_by_tapping(open_page):
    pages = [steps.sign_up(open_page(1440), "Ada"), steps.sign_up(open_page(390), "Ben")]
    steps.start_game(pages, GAME)
    for page in pages:
        page.evaluate("window.neverReloaded = true")

    while mover := steps.next_to_move(pages):
        move = eager_move(steps.moves_on(mover), *resources(mover))
        steps.tap_move(mover, move)
        if move.startswith(("land", "end")):
            [other] = [page for page in pages if page is not mover]
            wait_for(lambda other=other, mover=mover: pieces(other) == pieces(mover), 20, "the same board")

    for page in pages:
        expect(page.locator("#log")).to_contain_text("lands their last colony")
        expect(page.locator("#result")).to_contain_text("Territories controlled")
        assert page.evaluate("window.neverReloaded")
        assert not steps.scrolls_sideways(page)


def test_a_ship_shows_where_it_may_dock_and_why_not_elsewhere(open_page):
    pages = [steps.sign_up(open_page(390), name) for name in ("Cleo", "Dev")]
    steps.start_game(pages, GAME)
    mover = steps.next_to_move(pages)
    [other] = [page for page in pages if page is not mover]

    steps.tap(mover, mover.locator("#af-tray .af-ship"))
    expect(mover.locator("#af-lunar-mine .is-offered")).to_have_text("+1 ore")
    steps.tap(mover, mover.locator("[data-tap=terraforming-station]:not(.is-offered)"))
    expect(mover.locator("#caption")).to_contain_text("Terraforming")
    steps.tap(mover, mover.locator("[data-tap=lunar-mine]"))

    for page in (mover, other):
        expect(page.locator("#af-lunar-mine .af-ship")).to_have_count(1)
        assert not steps.scrolls_sideways(page)


def test_a_turn_is_played_without_javascript(open_page):
    page = steps.sign_up(open_page(390, java_script_enabled=False), "Eve")
    steps.open_table(page, GAME, player_2="me")

    def press(move):
        if page.locator("#all-moves[open]").count() == 0:
            page.locator("#all-moves summary").click()
        with page.expect_navigation():
            page.locator(f"#all-moves button[value{move}]").first.click()

    for docked in (1, 2, 3):
        press("$=colonist-hub")
        expect(page.locator("#af-colonist-hub .af-ship")).to_have_count(docked)
    press("=end")
    expect(page.locator("#log")).to_contain_text("reaches circle 3")
    expect(page.locator("#af-tray.seat-1 .af-ship")).to_have_count(3)
