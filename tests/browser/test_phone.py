"""The table on a small screen: what lies around the board, and what it says."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import moves_on, next_to_move, open_table, sign_up, start_game, tap, tap_move

pytestmark = pytest.mark.browser

RECORD_MOTION = """() => {
    window.moved = new Set();
    document.addEventListener("animationstart", event => moved.add(event.animationName));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
        moved.add(this.id);
        return animate.apply(this, args);
    };
}"""
RECORD_CAPTIONS = """() => {
    window.said = [];
    document.addEventListener("board:say", ({ detail }) => detail.text && said.push(detail.text));
}"""


def in_turn_order(open_page):
    pages = [open_page(390), open_page(390)]
    start_game(pages, "comet")
    return sorted(pages, key=lambda page: not moves_on(page))


def test_the_bar_says_what_to_tap_next_and_a_hint_is_in_sight(open_page):
    page = open_page(390)
    open_table(page, "moon", player_2="easy")
    next_to_move([page])
    tap(page, page.locator("[data-tap=pair-0]"))
    expect(page.locator("#next-tap")).to_have_text("Now tap a lit space.")
    expect(page.locator("#status")).to_be_hidden()
    tap(page, page.locator("#let-go"))
    expect(page.locator("#next-tap")).to_be_empty()
    expect(page.locator("#status")).to_be_visible()

    page.click("#hint")
    expect(page.locator("#caption")).to_contain_text("Hint: ")
    for place in page.locator("#board .is-hinted").all():
        expect(place).to_be_in_viewport(ratio=1)


def test_moves_an_undo_a_proposal_and_its_refusal_are_captioned_and_none_moves_the_board(open_page):
    mover, other = in_turn_order(open_page)
    box, caption = other.locator("#board").bounding_box(), other.locator("#caption")
    tap(other, other.locator("[data-tap=comet]"))
    expect(caption).to_contain_text("It is not your turn.")

    tap_move(mover, "take 2")
    expect(caption).to_contain_text("takes 2 ice.")
    expect(other.locator(".to-log .corner-count")).to_have_text("1")
    tap(mover, mover.locator("#undo"))
    expect(caption).to_contain_text("Taken back: ")

    mover.goto(mover.url.split("?")[0] + "resign/")
    mover.locator("[name=ending][value=abandon]").click()
    expect(caption).to_contain_text("proposes to abandon this game.")
    expect(mover.locator("body[data-connected] #table")).to_be_attached()
    other.get_by_role("button", name="Ending early").click()
    assert other.locator("#board").bounding_box() == box
    other.get_by_role("button", name="Play on").click()
    expect(mover.locator("#caption")).to_contain_text("The proposal is off")


def test_what_my_own_move_sets_off_is_captioned(open_page):
    """As when a counter fires: it is still my turn, and the log has a line of the opponent's."""
    mover, _ = in_turn_order(open_page)
    mover.evaluate(RECORD_CAPTIONS)
    mover.evaluate("""() => {
        const mine = Number(document.getElementById("table").dataset.seat);
        const line = (seat, text) => `<li id="${text[0]}" class="seat-${seat}"><span>${text}</span></li>`;
        document.dispatchEvent(new CustomEvent("board:drawing"));
        const lines = [line(1 - mine, "A counter fires."), line(mine, "I attack.")];
        document.getElementById("log-lines").innerHTML = lines.join("");
        document.dispatchEvent(new CustomEvent("board:drawn", { detail: { regions: [] } }));
    }""")
    assert mover.evaluate("said") == ["A counter fires."]


def test_new_chat_is_counted_on_its_button_until_it_is_opened(open_page):
    reader, writer = sign_up(open_page(390), "ada"), sign_up(open_page(), "ben")
    start_game([reader, writer], "comet")
    writer.get_by_label("Say something").fill("Good luck")
    writer.keyboard.press("Enter")
    button = reader.get_by_role("button", name="Chat and note")
    expect(button).to_have_accessible_description("1 new in chat")
    expect(reader.locator("#unread-count")).to_have_text("1")

    button.click()
    expect(reader.get_by_text("Good luck")).to_be_in_viewport()
    expect(reader.locator("#unread-count")).to_be_empty()
    field = reader.get_by_label("Say something")
    assert field.evaluate("field => parseFloat(getComputedStyle(field).fontSize)") >= 16


def test_without_scripts_the_bar_leaves_the_pairs_in_view_in_german(open_page):
    page = open_page(390, java_script_enabled=False)
    open_table(page, "moon", seats=1)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Deutsch").first.click()
    for move in ("#all-moves button", "#all-moves button[value=confirm]"):
        page.locator("#all-moves summary").click()
        with page.expect_navigation():
            page.locator(move).first.click()
    expect(page.locator("#bar a.tool")).to_have_count(2)
    hand, bar = page.locator(".moon-hand").bounding_box(), page.locator("#bar").bounding_box()
    assert hand["y"] + hand["height"] <= bar["y"]


def test_without_scripts_the_log_a_panel_the_theme_and_a_move_are_all_in_reach(open_page):
    page = open_page(390, java_script_enabled=False, color_scheme="dark")
    open_table(page, "alien-frontiers", player_2="me")
    page.get_by_role("button", name="Enlarge: The planet").click()
    expect(page.locator(".panel-body:popover-open")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Close").click()

    page.locator("#all-moves summary").click()
    page.locator("#all-moves button").first.click()
    page.get_by_role("button", name="Log", exact=True).click()
    expect(page.locator("#log li").first).to_contain_text(" docks ")

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Light").click()
    expect(page.locator("html:has(#table)")).to_have_css("color-scheme", "light")


def test_the_theme_follows_the_system_until_one_is_chosen_which_needs_no_reload(open_page):
    page = open_page(390, color_scheme="light")
    page.goto("/accounts/signup/")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    page.fill("[name=username]", "half")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator("[name=username]")).to_have_value("half")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_ships_travel_dice_roll_and_the_bots_moves_are_captioned(open_page):
    page = open_page(390, reduced_motion="no-preference")
    open_table(page, "alien-frontiers", player_2="easy")
    next_to_move([page])
    while docks := [move for move in moves_on(page) if move.startswith("dock")]:
        tap_move(page, docks[0])

    page.evaluate(RECORD_MOTION)
    page.evaluate(RECORD_CAPTIONS)
    tap_move(page, "end")
    page.wait_for_function("() => said.some(text => text.includes(' rolls ')) && moved.has('af-tumble')")
    page.wait_for_function("() => [...moved].some(id => id.startsWith('af-ship-'))")
