"""The table page, with the smallest game."""

import pytest
from playwright.sync_api import expect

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


def in_turn_order(open_page):
    pages = [open_page(390), open_page()]
    start_game(pages, "comet")
    return sorted(pages, key=lambda page: not moves_on(page))


def test_two_players_finish_a_game_and_play_again(open_page):
    pages = [sign_up(open_page(390), "ada"), sign_up(open_page(), "ben")]
    start_game(pages, "comet", option_ice="6")
    while page := next_to_move(pages):
        tap_move(page, moves_on(page)[0])
    assert not scrolls_sideways(pages[0])

    pages[0].get_by_role("button", name="Rematch").click()
    pages[1].get_by_role("button", name="Go to the rematch").click()
    for page in pages:
        expect(page.locator("#log")).to_contain_text("The game begins.")


def test_a_room_notices_a_start_that_comes_while_it_is_being_drawn_again(open_page):
    host, second, third = open_page(390), open_page(), open_page()
    url, held = open_table(host, "comet", 3), []
    expect(host.locator("body[data-connected]")).to_be_attached()
    host.route("**/?shown=*", lambda route: held.append((route, route.fetch())), times=1)
    with host.expect_request("**/?shown=*"):
        join(second, url)
    host.evaluate("void document.body.addEventListener('nudge:room', () => (window.nudged = true))")
    join(third, url)
    host.wait_for_function("() => window.nudged")
    ((route, old_answer),) = held
    route.fulfill(response=old_answer)
    expect(host.locator("#log")).to_contain_text("The game begins.")


def test_a_move_and_its_undo_reach_the_opponent_and_spare_their_chat(open_page):
    mover, other = in_turn_order(open_page)
    other.set_viewport_size({"width": 390, "height": 664})
    other.click("#to-talk")
    other.fill("#chat [name=text]", "half a thou")
    tap_move(mover, "take 2")
    expect(other.locator("[data-tap=comet]")).to_have_text("28 ice")
    tap(mover, mover.locator("#undo"))
    expect(other.locator("[data-tap=comet]")).to_have_text("30 ice")
    expect(other.locator("#chat [name=text]")).to_be_focused()

    other.keyboard.type("ght <b>")
    other.keyboard.press("Enter")
    expect(mover.locator("#chat-lines")).to_contain_text("half a thought <b>")
    expect(other.locator("#chat [name=text]")).to_have_value("")


def test_a_tap_that_makes_no_move_is_explained(open_page):
    mover, _ = in_turn_order(open_page)
    tap_move(mover, "take 1")
    tap_move(mover, "take 1")
    tap(mover, mover.locator("[data-tap=comet]"))
    expect(mover.locator("#caption")).to_have_text("You have taken ice twice already.")


def test_a_page_that_was_offline_says_so_and_catches_up(open_page):
    mover, other = in_turn_order(open_page)
    other.context.set_offline(True)
    expect(other.locator("#offline")).to_be_visible()
    tap_move(mover, "rest")
    other.context.set_offline(False)
    expect(other.locator("#status")).to_contain_text("Your turn")
    expect(other.locator("#offline")).to_be_hidden()
    expect(other.locator("#announcer")).to_contain_text("rests")


@pytest.mark.parametrize("lost", ['"play":', "data-answers"], ids=["play", "answers"])
def test_a_move_or_its_answer_lost_on_the_socket_is_posted_and_made_once(open_page, lost):
    def lose(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: lost in text or server.send(text))
        server.on_message(lambda text: lost in text or socket.send(text))

    mover, other = in_turn_order(open_page)
    mover.route_web_socket("**/ws/**", lose)
    mover.reload()
    expect(mover.locator("body[data-connected]")).to_be_attached()
    with mover.expect_response("**/moves/"):
        tap_move(mover, "take 2")
    for page in (mover, other):
        expect(page.locator("[data-tap=comet]")).to_have_text("28 ice")
    expect(mover.locator("#note")).not_to_contain_text("moved on")


def test_a_refused_move_is_explained(open_page):
    mover, _ = in_turn_order(open_page)
    mover.evaluate("document.querySelector('[name=version]').value = 99")
    tap(mover, mover.locator("#bar [value=rest]"))
    expect(mover.locator("#note")).to_contain_text("The game had already moved on")


def test_a_second_tap_on_the_same_spot_makes_no_final_move(open_page):
    page = open_page(390)
    open_table(page, "comet", player_2="me")
    page.get_by_role("link", name="I am").click()
    rest = page.locator("#bar [value=rest]")
    box = rest.bounding_box()
    page.clock.set_fixed_time(1_800_000_000)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "at": 1_800_000_000_000}
    page.evaluate("spot => sessionStorage.setItem('last-tap', JSON.stringify(spot))", spot)
    rest.click()
    tap_move(page, "take 1")
    expect(page.locator("#log")).not_to_contain_text("rests")


def test_a_hot_seat_hides_each_view_until_its_player_asks(open_page):
    page = open_page(390)
    open_table(page, "comet", player_2="me")
    page.get_by_role("link", name="I am").click()
    tap_move(page, "bet 1")
    expect(page.locator("#board")).to_contain_text("You bet on")
    tap_move(page, "rest")
    for _ in range(2):
        expect(page.locator(".pass")).to_contain_text("Pass to")
        assert "bet" not in page.inner_text("#table")
        page.reload()


def test_a_turn_by_keyboard_alone(open_page):
    mover, other = in_turn_order(open_page)
    mover.focus("[data-tap=comet]")
    mover.keyboard.press("Enter")
    expect(mover.locator("[data-tap=lumps-1]")).to_be_focused()
    mover.keyboard.press("Enter")
    expect(other.locator("#log")).to_contain_text("takes 1 ice")


def test_an_open_page_keeps_its_language_after_a_switch_in_another_tab(open_page):
    pages = [open_page(390), open_page()]
    start_game(pages, "comet", clock="slow")
    mover = next(page for page in pages if moves_on(page))
    switch = """language => fetch("/settings/language/", {
        method: "POST",
        headers: { "X-CSRFToken": JSON.parse(document.body.getAttribute("hx-headers"))["X-CSRFToken"] },
        body: new URLSearchParams({ language }),
    }).then((response) => response.ok)"""
    assert mover.evaluate(switch, "de")
    mover.reload()
    assert mover.evaluate(switch, "en")

    tap_move(mover, "take 1")
    tap_move(mover, "take 1")
    expect(mover.locator("#status")).to_contain_text("Dein Zug.")
    expect(mover.locator("#players [data-seconds-left]")).to_contain_text("Tg")
    assert mover.title().startswith("Du bist am Zug")
    with mover.expect_response("**/why/*") as answer:
        tap(mover, mover.locator("[data-tap=comet]"))
    assert answer.value.headers["content-language"] == "de"
