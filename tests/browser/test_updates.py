"""From a tap to the confirmed board, on a good line and on a bad one."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import moves_on, open_table, start_game, tap, tap_move

pytestmark = pytest.mark.browser


@pytest.fixture
def players(open_page):
    """Two pages at a game of Comet, the one to move first."""
    pages = [open_page(390), open_page()]
    start_game(pages, "comet")
    return sorted(pages, key=lambda page: not moves_on(page))


def reload(page):
    page.reload()
    expect(page.locator("body[data-connected]")).to_be_attached()


def bet(page):
    for key in ("purse", "seat-1"):
        tap(page, page.locator(f"[data-tap={key}]"))


def test_a_move_shows_before_the_answer_and_goes_back_if_it_is_refused(players):
    page, held = players[0], []
    page.route("**/moves/", lambda route: held.append(route))
    page.evaluate("document.querySelector('[name=version]').value = 99")
    page.evaluate("document.getElementById('table').dataset.version = 99")
    with page.expect_request("**/moves/"):
        bet(page)
    expect(page.locator("[data-tap=seat-1].is-pending .is-arriving")).to_have_text("Your purse")
    expect(page.locator("#purse .is-leaving")).to_be_attached()
    held[0].continue_()
    expect(page.locator("#note")).to_contain_text("The game had already moved on")
    expect(page.locator(".is-pending, .is-arriving, .is-leaving")).to_have_count(0)
    expect(page.locator("#purse")).to_have_text("Your purse")


def test_an_update_touches_only_what_changed_and_a_page_that_missed_one_recovers(players):
    mover, other = players
    lost = []

    def lose_the_first_update(socket):
        server = socket.connect_to_server()
        server.on_message(
            lambda text: lost.append(text) if text[0] == "<" and not lost else socket.send(text)
        )

    other.route_web_socket("**/ws/**", lose_the_first_update)
    reload(other)
    other.evaluate("document.getElementById('purse').dataset.untouched = ''")
    tap_move(mover, "take 2")
    tap_move(mover, "take 1")
    expect(other.locator("#comet")).to_have_text("27 ice")
    expect(other.locator("#log li")).to_have_count(2)
    expect(other.locator("#purse[data-untouched]")).to_be_attached()
    assert "28 ice" in lost[0]
    assert "Your purse" not in lost[0]


def test_all_moves_is_worded_when_it_is_opened_and_follows_the_game(players):
    page = players[0]
    buttons = page.locator("#all-moves button[name=move]")
    expect(buttons).to_have_count(0)
    page.locator("#all-moves").evaluate("details => details.open = true")
    expect(buttons).to_have_count(len(moves_on(page)))
    tap(page, page.locator("#all-moves [value='bet 1']"))
    expect(page.locator("#purse")).to_contain_text("You bet on")
    page.locator("#all-moves").evaluate("details => details.open = true")
    expect(buttons).to_have_text(["Take 1 ice", "Take 2 ice", "Rest"])


def test_without_scripts_all_moves_is_in_the_page(open_page):
    page = open_page(java_script_enabled=False)
    open_table(page, "comet", player_2="me")
    page.goto(page.url.split("?")[0] + "?seat=0")
    page.locator("#all-moves summary").click()
    page.get_by_role("button", name="Take 2 ice").click()
    expect(page.locator("#comet")).to_have_text("28 ice")


def test_a_move_made_offline_outlives_a_reload_and_is_sent_once(players):
    mover, other = players
    mover.evaluate("navigator.serviceWorker.ready.then(() => {})")
    mover.context.set_offline(True)
    for key in ("comet", "lumps-2"):
        tap(mover, mover.locator(f"[data-tap={key}]"))
    expect(mover.locator("#note")).to_contain_text("Your move will be sent")

    mover.reload()
    expect(mover.get_by_role("heading", name="No connection")).to_be_visible()
    expect(mover.get_by_text("Your move is kept in this tab")).to_be_visible()
    cached = mover.evaluate(
        """async () => {
            const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
            const requests = await Promise.all(all.map((cache) => cache.keys()));
            return requests.flat().map((request) => new URL(request.url).pathname);
        }"""
    )
    assert {path.split("/")[1] for path in cached} == {"static"}

    mover.context.set_offline(False)
    for page in (mover, other):
        expect(page.locator("#comet")).to_have_text("28 ice")
    expect(mover.locator("#play:not(.is-sending)")).to_be_attached()
    reload(mover)
    expect(mover.locator("#log li")).to_have_count(1)


def test_a_move_made_offline_is_not_made_if_the_game_has_moved_on(players, open_page):
    mover = players[0]
    elsewhere = open_page()
    elsewhere.context.add_cookies(mover.context.cookies())
    elsewhere.goto(mover.url)
    mover.context.set_offline(True)
    tap(mover, mover.locator("#bar [value=rest]"))
    expect(mover.locator("#note")).to_contain_text("Your move will be sent")
    tap_move(elsewhere, "take 1")
    mover.context.set_offline(False)
    expect(mover.locator("#note")).to_contain_text("The game had already moved on")
    expect(mover.locator("#comet")).to_have_text("29 ice")
    assert "rest" in moves_on(mover)
