"""Welcome to the Moon, played on its drawn sheets."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.titles.moon.board.places import as_printed
from tests.browser.steps import moves_on, next_to_move, scrolls_sideways, start_game, tap, tap_move

pytestmark = pytest.mark.browser

SMALLEST_TARGET = """Math.min(...[...document.querySelectorAll("#board .is-offered")]
    .map(target => target.getBoundingClientRect())
    .flatMap(box => box.width ? [box.width, box.height] : []))"""


def play_to_the_end(pages):
    """Tap random moves, taking every action. Returns the kinds of move that were made."""
    rng, verbs = Random(1), set()
    while page := next_to_move(pages):
        assert page.evaluate(SMALLEST_TARGET) >= 43.5
        move = rng.choice([move for move in moves_on(page) if move != "skip"])
        tap_move(page, move)
        verbs.add(move.split()[0])
    for page in pages:
        assert not scrolls_sideways(page)
        expect(page.locator("#result header .muted")).to_be_visible()
        total = page.locator(".moon-score dd").last.inner_text()
        expect(page.locator(".player", has_text="you").locator(".player-score")).to_have_text(
            f"{total} points"
        )
    return verbs


def test_a_move_is_secret_and_can_be_undone_until_the_last_player_confirms(open_page):
    mine, theirs = pages = [open_page(390), open_page()]
    start_game(pages, "moon")
    move = moves_on(mine)[0]
    _, number, action, space = move.split()
    space = as_printed(space)
    written = f"[aria-label='Space {space}: {number}']"

    tap_move(mine, move)
    expect(mine.locator(".moon-deeds")).to_contain_text(f"writes {number} ({action}) in space {space}")
    tap_move(mine, "confirm")
    expect(theirs.locator(".moon-crew")).to_contain_text("Ready")
    expect(mine.locator(".moon-crew")).to_contain_text("Thinking")
    theirs.click(".moon-crew a")
    expect(theirs.locator("dialog .moon-space")).to_have_count(53)
    expect(theirs.locator("dialog .moon-space.filled")).to_have_count(0)
    theirs.keyboard.press("Escape")

    mine.click("#undo")
    expect(theirs.locator(".moon-crew")).to_contain_text("Thinking")
    tap_move(mine, "confirm")
    tap_move(theirs, moves_on(theirs)[0])
    tap_move(theirs, "confirm")
    expect(mine.locator(".moon-round")).to_contain_text("Round 2")
    theirs.click(".moon-crew a")
    expect(theirs.locator(f"dialog {written}")).to_be_visible()


def test_the_pairs_stay_in_reach_on_a_phone_and_light_up_where_they_fit(open_page):
    page = open_page(390)
    start_game([page], "moon")
    page.locator("[data-tap='space-F9.8']").scroll_into_view_if_needed()
    expect(page.locator("[data-tap=pair-0]")).to_be_in_viewport(ratio=1)
    tap(page, page.locator("[data-tap='space-F9.8']"))
    expect(page.locator("#note")).to_contain_text("Pick a pair first")
    tap(page, page.locator("[data-tap=pair-0]"))
    expect(page.locator("[data-tap='space-F9.8'].is-offered")).to_have_text(moves_on(page)[0].split()[1])


@pytest.mark.long
def test_three_players_finish_the_launch(open_page):
    pages = [open_page(390), open_page(), open_page()]
    start_game(pages, "moon")
    assert {"write", "confirm"} <= play_to_the_end(pages)


@pytest.mark.long
@pytest.mark.parametrize("adventure", ["2", "3", "4"])
def test_a_phone_finishes_each_other_adventure(open_page, adventure):
    page = open_page(390)
    start_game([page], "moon", option_adventure=adventure)
    assert play_to_the_end([page]) > {"write", "error", "give", "confirm"}
