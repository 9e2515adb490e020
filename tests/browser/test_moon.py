"""Welcome to the Moon, played on its drawn sheets."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules.adventures import ADVENTURES
from tests.browser.steps import moves_on, next_to_move, scrolls_sideways, start_game, tap, tap_move
from tests.browser.test_every_page import serious_faults

pytestmark = pytest.mark.browser


def play_to_the_end(pages):
    """Tap random moves, taking every action. Returns the kinds of move that were made."""
    rng, verbs = Random(1), set()
    while page := next_to_move(pages):
        move = rng.choice([move for move in moves_on(page) if move != "skip"])
        tap_move(page, move)
        verbs.add(move.split()[0])
    for page in pages:
        assert not scrolls_sideways(page)
        expect(page.locator("#result header .muted")).to_be_visible()
        total = page.locator("#moon-score dd").last.text_content().strip()
        expect(page.locator(".player:has(.player-you) .player-score")).to_contain_text(total)
    return verbs


def test_a_move_is_secret_and_can_be_undone_until_the_last_player_confirms(open_page):
    mine, theirs = pages = [open_page(390), open_page()]
    start_game(pages, "moon")
    move = moves_on(mine)[0]
    _, number, action, space = move.split()
    space = DESIGNS["1"].space_name(space)
    written = f"[aria-label='Space {space}: {number}']"

    tap_move(mine, move)
    expect(mine.locator("#moon-hand")).to_contain_text(f"writes {number} ({action}) in space {space}")
    tap_move(mine, "confirm")
    expect(theirs.locator(".player.is-to-move")).to_have_count(1)
    theirs.click(".moon-rival")
    expect(theirs.locator("#peek .moon-space")).to_have_count(53)
    expect(theirs.locator("#peek .moon-space.filled")).to_have_count(0)
    theirs.keyboard.press("Escape")

    tap(mine, mine.locator("#undo"))
    expect(theirs.locator(".player.is-to-move")).to_have_count(2)
    tap_move(mine, "confirm")
    tap_move(theirs, moves_on(theirs)[0])
    tap_move(theirs, "confirm")
    expect(mine.locator(".moon-round")).to_contain_text("Round 2")
    theirs.click(".moon-rival")
    expect(theirs.locator(f"#peek {written}")).to_be_visible()


def test_a_pair_lights_up_where_it_fits_and_its_number_shows_before_the_server_answers(open_page):
    page = open_page(390)
    start_game([page], "moon")
    space = page.locator("[data-tap='space-F9.8']")
    tap(page, space)
    expect(page.locator("#note")).to_contain_text("Pick a pair first")
    tap(page, page.locator("[data-tap=pair-0]"))
    number = moves_on(page)[0].split()[1]
    expect(page.locator("[data-tap='space-F9.8'].is-offered")).to_have_text(number)

    at_once = (
        "space => (sessionStorage.clear(), space.click(), [space.innerText, getComputedStyle(space).color])"
    )
    pending = space.evaluate(at_once)
    expect(space).to_have_attribute("aria-label", f"Space 8 of floor 9: {number}")
    assert pending == [number, space.evaluate("space => getComputedStyle(space).color")]


def test_the_missions_and_the_unseen_cards_are_one_tap_away(open_page):
    page = open_page(390)
    start_game([page], "moon")
    text = page.locator("#moon-mission-A p")
    expect(text).to_be_hidden()
    page.get_by_role("button", name="Enlarge: Missions").click()
    expect(text).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.click("#moon-round")
    expect(page.locator("#peek")).to_contain_text("60 cards still unseen")


@pytest.mark.long
def test_three_players_finish_the_launch(open_page):
    pages = [open_page(390), open_page(), open_page()]
    start_game(pages, "moon")
    assert {"write", "confirm"} <= play_to_the_end(pages)


@pytest.mark.long
@pytest.mark.parametrize("adventure", [*ADVENTURES][1:])
def test_a_phone_finishes_each_other_adventure(open_page, adventure):
    page = open_page(390)
    start_game([page], "moon", option_adventure=adventure)
    verbs = play_to_the_end([page])
    assert verbs > {"land" if adventure == "8" else "write", "confirm"}
    if (rules := ADVENTURES[adventure]).zones(rules.blank_sheet()):  # Random numbers soon leave no room.
        assert verbs > {"write", "error", "give", "confirm"}


@pytest.mark.long
def test_the_rules_of_each_adventure_unfold_fit_a_phone_and_are_accessible(open_page):
    page = open_page(390)
    page.goto("/rules/moon/")
    page.get_by_role("link", name="The adventures").click()
    for key, adventure in ADVENTURES.items():
        sheet = page.locator(f"#{DESIGNS[key].name} .moon-sheet")
        expect(sheet).to_be_hidden()
        page.get_by_role("heading", name=f"Adventure {key}: {adventure.title}").click()
        expect(sheet).to_be_visible()
    assert not scrolls_sideways(page)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert serious_faults(page) == []


def test_in_the_battle_my_other_sheet_hides_my_neighbours_move_until_i_play_on_it(open_page):
    mine, theirs = pages = [open_page(390), open_page(390)]
    start_game(pages, "moon", option_adventure="8")
    tap_move(theirs, moves_on(theirs)[0])
    while "confirm" not in (moves := moves_on(theirs)):
        tap_move(theirs, moves[-1])
    tap_move(theirs, "confirm")
    expect(mine.locator(".player.is-to-move")).to_have_count(1)
    mine.get_by_role("link", name="Other sheet").click()
    expect(mine.locator("#peek .moon-planet")).to_have_count(7)
    expect(mine.locator("#peek .moon-spot.taken")).to_have_count(0)
    mine.keyboard.press("Escape")

    while "confirm" not in (moves := moves_on(mine)):
        tap_move(mine, moves[-1])
    tap_move(mine, "confirm")
    expect(mine.locator(".moon-round")).to_contain_text("Round 2")
    expect(mine.locator(".moon-main .moon-globe > .taken.news")).to_have_count(1)
