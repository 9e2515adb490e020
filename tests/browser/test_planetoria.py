"""Planetoria as people play it: the deck builder, and the drawn field on a phone and a desktop."""

import re

import pytest
from playwright.sync_api import expect

from games.titles.planetoria.rules.sets import NEWEST
from tests.browser.steps import (
    join,
    moves_on,
    next_to_move,
    open_table,
    scrolls_sideways,
    sign_up,
    start_game,
    tap,
    tap_move,
)

pytestmark = pytest.mark.browser


def build_by_tapping(page, name, copies):
    page.goto("/decks/")
    page.get_by_role("button", name="New deck").click()
    page.get_by_text("Rename", exact=True).click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Save the name").click()
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#tally")).to_contain_text("A deck needs exactly one planet")
    page.wait_for_load_state()
    for card, count in copies.items():
        page.get_by_role("button", name=f"Add {card}").click(click_count=count)
        expect(page.locator("#as-text textarea")).to_have_value(re.compile(f"{count} {card}"))
    expect(page.locator("#tally")).to_contain_text("Ready to play")


def build_by_pasting(page, name, text):
    page.goto("/decks/")
    page.get_by_text("Paste a deck list").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Cards").fill(text + "\n1 Leviatan")
    page.get_by_role("button", name="Make this deck").click()
    expect(page.locator(".errorlist")).to_contain_text("Did you mean Leviathan?")
    page.get_by_label("Cards").fill(text)
    page.get_by_role("button", name="Make this deck").click()
    expect(page.locator("#tally")).to_contain_text("Ready to play")


def key(page, name):
    return page.locator(f'[data-tap="{name}"]')


@pytest.mark.long
def test_two_players_build_a_deck_and_finish_a_game(open_page):
    raider, settler = sign_up(open_page(390), "ada"), sign_up(open_page(), "ben")
    build_by_tapping(raider, "Darts", {"Cinder": 1, "Warforge": 1, "Dart": 8, "Cutter": 8, "Torpedo": 4})
    assert not scrolls_sideways(raider)
    build_by_pasting(settler, "Spores", "verdance\n\nGREAT HIVE\n8x Sporeling\n8 Husk\n4 spore cloud")
    join(settler, open_table(raider, "planetoria", kit="Darts"), kit="Spores")
    expect(raider.locator("#table")).to_be_attached()

    setups = {raider: ["suggest"], settler: ["place sporeling B6", "hide spore-cloud L1"]}
    while page := next_to_move([raider, settler]):
        for move in setups.pop(page, []):
            tap_move(page, move)
        attacks = [move for move in moves_on(page) if move.startswith("attack") and page is raider]
        wanted = [move for target in (" P", " B6") for move in attacks if move.endswith(target)]
        tap_move(page, wanted[0] if wanted else "end")

    for page in (raider, settler):
        expect(page.locator("#result")).to_contain_text("ada")
        expect(page.locator("#log")).to_contain_text("ben's Verdance is destroyed.")
        assert not scrolls_sideways(page)
        expect(page.locator("#result")).to_contain_text("ben's planet, Verdance, was destroyed")
    expect(raider.get_by_role("button", name="Husk ×8")).to_be_attached()


def test_an_opening_is_changed_and_a_joint_attack_is_answered(open_page):
    pages = [open_page(390), open_page(390)]
    start_game(pages, "planetoria", option_counters="ask", clock="live-easy")
    first, second = sorted(pages, key=lambda page: not moves_on(page))

    for move in ("suggest", "take-back B4", "place picket B4", "end"):
        tap_move(first, move)
    for move in ("suggest", "end"):
        tap_move(next_to_move([second]), move)

    tap(next_to_move([first]), key(first, "B1"))
    expect(key(first, "enemy-B6")).to_contain_text("No harm")
    tap(first, key(first, "enemy-P"))
    expect(first.locator("#note")).to_contain_text("The planet is guarded.")
    first.click("#let-go")
    for move in ("join B1 B2", "join B3"):
        tap_move(first, move)
    expect(key(first, "enemy-B1")).to_contain_text("Break shield")
    tap_move(first, "strike B1")
    tap_move(next_to_move([second]), "fire L1")
    expect(first.locator("#log")).to_contain_text("action is cancelled.")
    expect(first.locator(".pl-front")).to_contain_text("Deflector fired from L1")
    first.locator(".pl-far [data-peek]").click()
    expect(first.locator("#peek")).to_contain_text("When the enemy attacks: Cancel it.")
    first.keyboard.press("Escape")

    tap(first, key(first, "enemy-B1"))
    tap(first, first.get_by_role("button", name=re.compile(r"^Break shield with B")).filter(visible=True))
    tap_move(next_to_move([second]), "pass")
    expect(first.locator("#log")).to_contain_text("on B1 breaks.")


def test_a_second_tap_on_a_choice_does_not_reach_the_button_that_takes_its_place(open_page):
    page = open_page(390)
    open_table(page, "planetoria", player_2="easy")
    tap_move(next_to_move([page]), "suggest")
    tap(page, key(page, "B4"))
    # With the clock stopped, a slow answer cannot make the second tap a deliberate one.
    page.evaluate("Date.now = () => 0")
    click = "e => e.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, detail: 1 }))"
    key(page, "take-back").evaluate(click)
    expect(page.locator("#play:not(.is-sending) .pl-near .pl-at-B4.is-free")).to_be_attached()
    assert not page.locator("#undo").evaluate(click), "the click is cancelled"
    tap(page, page.locator("#undo"))
    expect(page.locator(".pl-near .pl-at-B4:not(.is-free)")).to_be_attached()


def test_a_desktop_shows_the_whole_text_of_each_card_in_the_wordiest_starter(open_page):
    english = open_page()
    url = open_table(english, "planetoria", kit="Veyl Shadows", player_2="easy")
    page = open_page(locale="de", storage_state=english.context.storage_state())
    page.set_viewport_size({"width": 1440, "height": 800})
    page.goto(url)
    expect(key(page, "deck-null-signal")).to_contain_text("Funkstille")
    page.evaluate("document.fonts.ready")
    cut_off = "cards => cards.filter(card => card.scrollHeight > card.clientHeight + 2).length"
    assert page.locator(".pl-stack > .pl-card").evaluate_all(cut_off) == 0


def test_with_the_most_kinds_of_card_all_are_in_sight_and_a_second_card_replaces_the_first(open_page):
    cards = [card for card in NEWEST.values() if card.level == 1]
    for kind in ("ship", "strategy"):
        cards += [card for card in NEWEST.values() if (card.kind, card.level) == (kind, 2)][:9]
    page = sign_up(open_page(390), "ada")
    page.set_viewport_size({"width": 390, "height": 664})
    build_by_pasting(page, "All", "\n".join(["Cinder", "Warforge", *(card.name for card in cards)]))
    open_table(page, "planetoria", kit="All", player_2="easy")
    next_to_move([page])

    stacks = page.locator(".pl-stack.is-offered")
    expect(stacks).to_have_count(42)
    tray = page.locator(".pl-tray").bounding_box()
    for box in stacks.evaluate_all("stacks => stacks.map(stack => stack.getBoundingClientRect().toJSON())"):
        assert min(box["width"], box["height"]) >= 28
        assert box["bottom"] <= tray["y"] + tray["height"] <= 664

    for slug, status in [
        ("picket", "Place Picket."),
        ("picket", "Set up"),
        ("picket", "Picket"),
        ("dart", "Dart"),
    ]:
        tap(page, key(page, f"deck-{slug}"))
        expect(page.locator("#play:not(.is-sending) #status")).to_contain_text(status)
    tap(page, key(page, "B1"))
    expect(key(page, "B1")).to_have_attribute("data-holds", "near 1 dart")


def test_the_builder_filters_and_the_gallery_fits_a_phone(open_page):
    page = open_page(390)
    page.goto("/decks/")
    page.get_by_role("button", name="Copy and edit Veyl").click()
    page.wait_for_url("**/decks/*/")
    page.get_by_label("Search").fill("cloak")
    expect(page.locator("#pool .pl-card")).to_have_count(3)
    page.get_by_role("button", name="Add Phantom").click()
    expect(page.locator("#tally")).to_contain_text("Phantom has 2 copies")
    expect(page.locator("#pool .pl-card")).to_have_count(3)
    assert "2 Phantom" in page.locator("#as-text textarea").input_value()

    page.goto("/rules/planetoria/")
    expect(page.get_by_role("heading", name="Card gallery")).to_be_visible()
    assert not scrolls_sideways(page)
