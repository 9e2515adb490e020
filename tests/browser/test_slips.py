"""Second taps, Back, old tabs and broken lines, in a real browser."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, join, open_table, sign_up, start_game, tap, tap_move
from tests.site import wait_for

pytestmark = pytest.mark.browser


def tap_twice(page, first, second=None):
    """The second tap comes when the site has acted on the first, but before its answer has arrived."""
    posts, gates = [], []

    def hold_the_first_post(route):
        if route.request.method == "POST":
            posts.append(route.request)
            if len(posts) == 1:
                return
        route.continue_()

    buttons = [
        page.get_by_role("button", name=name).first.element_handle() for name in (first, second or first)
    ]
    page.route("**", hold_the_first_post)
    page.route("**/gate", lambda route: gates.append(route))
    page.evaluate("([one, two]) => { fetch('/gate').then(() => two.click()); one.click() }", buttons)
    # Playwright runs those handlers only during a call to it.
    wait_for(lambda: page.context.cookies() and posts and gates, what="the first tap")
    # Sent from here, so that the browser gets none of the answer's cookies.
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    [post] = posts
    answer = httpx.post(
        post.url, content=post.post_data, headers=post.headers, cookies=cookies, trust_env=False, timeout=60
    )
    assert not answer.is_error
    with page.expect_event("load"):
        gates[0].fulfill()
    page.unroute_all(behavior="ignoreErrors")
    assert len(posts) == 2


def in_turn_order(pages):
    start_game(pages, "comet")
    return pages if pages[0].locator("#table[data-my-turn]").count() else pages[::-1]


def new_deck(page):
    page.goto("/decks/")
    page.get_by_role("button", name="New deck").click()
    page.wait_for_url(re.compile(r"/decks/\d+/"))
    return page.get_by_role("button", name="Add Picket")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def write_note(page, text):
    page.locator("#talk").evaluate("sheet => sheet.togglePopover(true)")
    page.locator(".own-note").evaluate("note => note.open = true")
    with page.expect_response(lambda answer: f"note={text}&" in (answer.request.post_data or "")):
        page.fill("[name=note]", text)


def test_a_double_tap_seats_one_guest_who_holds_the_seat(open_page):
    host, guest = open_page(), open_page(390)
    guest.goto(open_table(host, "comet", seats=3))
    tap_twice(guest, "Take a seat")
    expect(guest.get_by_role("button", name="Leave the table")).to_be_visible()
    expect(guest.get_by_text("Free seat")).to_have_count(1)


def test_the_start_of_the_game_does_not_cut_off_the_answer_that_seats_a_guest(open_page):
    host, guest = open_page(), open_page(390)
    guest.goto(open_table(host, "comet"))
    expect(guest.locator("body[data-connected]")).to_be_attached()
    held = []
    guest.route("**/join/", lambda route: held.append(route))
    # The room hears of the start, and is told to reload, while the answer to the tap is still on its way.
    guest.route("**/?shown=*", lambda route: route.fulfill(headers={"HX-Refresh": "true"}))
    guest.evaluate(
        """() => new Promise((resolve) => {
            document.addEventListener("htmx:afterRequest", ({ target }) => target.id === "room" && resolve());
            document.getElementById("join").click();
            setTimeout(() => document.body.dispatchEvent(new CustomEvent("nudge:room")));
        })"""
    )
    held[0].continue_()
    expect(guest.locator("#table[data-seat]")).to_be_attached()


def test_two_buttons_of_a_new_visitor_lead_to_games_of_one_guest(open_page):
    page = open_page(390)
    page.goto("/")
    tap_twice(page, "Play a bot", "Teach me")
    expect(page.locator("#table[data-seat]")).to_be_attached()
    page.goto("/")
    expect(page.locator("#agenda .line")).to_have_count(2)


def test_a_double_tap_makes_one_token_and_shows_it(open_page):
    page = sign_up(open_page(), "tapper")
    page.goto("/settings/")
    page.get_by_label("What the new token is for").fill("My bot")
    tap_twice(page, "Make token")
    token = re.search(r"orbit_[\w-]{43}", page.content())[0]
    assert page.request.get("/api/v1/me/tables", headers={"Authorization": f"Bearer {token}"}).ok
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)


def test_back_shows_the_deck_as_it_is_and_a_form_can_be_used_again(open_page):
    page = open_page()
    add = new_deck(page)
    add.click()
    add.click()
    expect(page.locator("#listed")).to_contain_text("2 Picket")
    page.goto("/rules/")
    page.go_back()
    expect(page.locator("#listed")).to_contain_text("2 Picket")
    page.go_back()
    page.get_by_role("button", name="New deck").click()
    expect(page.locator("h1")).to_have_text("My deck 2")


def test_adding_a_card_spares_a_typed_list_and_says_when_it_fails(open_page):
    page = open_page(390)
    add = new_deck(page)
    page.get_by_text("As text, to copy or paste").click()
    page.fill("[name=text]", "3 Leviathan")
    add.click()
    expect(page.locator("#listed")).to_contain_text("1 Picket")
    expect(page.locator("[name=text]")).to_have_value("3 Leviathan")

    page.context.set_offline(True)
    add.click()
    expect(page.locator("#failure")).to_contain_text("could not be reached")
    page.context.set_offline(False)

    tab = second_tab(page)
    tab.get_by_text("Delete", exact=True).click()
    tab.get_by_role("button", name="Delete this deck").click()
    tab.wait_for_url("**/decks/")
    add.click()
    expect(page.locator("#failure")).to_have_text("This deck has been deleted.")
    expect(page.locator("#failure")).to_be_in_viewport()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_error_in_a_pasted_list_is_in_sight_on_a_phone(open_page, scripts):
    page = open_page(390, java_script_enabled=scripts)
    page.set_viewport_size({"width": 390, "height": 664})
    new_deck(page)
    for address, fold, button in [
        (page.url, "As text", "Save this list"),
        ("/decks/", "Paste a", "Make this"),
    ]:
        page.goto(address)
        page.get_by_text(fold).click()
        page.fill("textarea[name=text]", "3 Leviatan")
        page.get_by_role("button", name=button).click()
        expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)


def test_a_note_from_an_old_tab_shows_both_and_replaces_only_when_asked(open_page):
    page = open_page(390)
    open_table(page, "comet", player_2="me")
    old = second_tab(page)
    write_note(page, "Ice")
    write_note(page, "Melt")
    write_note(old, "Rest")
    expect(old.get_by_label("The note as it is stored")).to_have_value("Melt")
    expect(old.locator("[name=note]")).to_have_value("Rest")
    old.get_by_role("button", name="Replace the stored note").click()
    expect(old.locator(".own-note output")).to_have_text("Your note is saved.")
    page.reload()
    expect(page.locator("[name=note]")).to_have_value("Rest")


def test_a_signed_out_page_comes_back_to_the_game_with_what_was_typed(open_page):
    page = sign_up(open_page(), "wanderer")
    url = start_game([page, open_page()], "comet")
    page.fill("#chat [name=text]", "Still here")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Send").click()
    page.wait_for_url("**/accounts/login/**")
    page.fill("[name=login]", "wanderer")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(url)
    expect(page.locator("#chat [name=text]")).to_have_value("Still here")
    for count in (1, 2):
        page.fill("#chat [name=text]", "Still here")
        page.get_by_role("button", name="Send").click()
        expect(page.locator("#chat-lines").get_by_text("Still here")).to_have_count(count)
        expect(page.locator("#chat [name=text]")).to_have_value("")


def test_an_old_tab_with_a_silent_socket_says_that_its_move_was_refused(open_page):
    mover, _ = in_turn_order([open_page(), open_page()])
    old = mover.context.new_page()
    old.route_web_socket(
        "**/ws/**", lambda socket: socket.on_message(lambda text: socket.send('{"type": "alive"}'))
    )
    old.goto(mover.url)
    expect(old.locator("body[data-connected]")).to_be_attached()
    tap_move(mover, "take 1")
    tap(old, old.locator("#bar [value=rest]"))
    expect(old.locator("#note")).to_contain_text("The game had already moved on")


@pytest.mark.long
def test_pages_poll_where_no_socket_gets_through(open_page):
    page, other = open_page(), open_page()
    page.context.route_web_socket("**/ws/**", lambda socket: socket.close())
    url = open_table(sign_up(page, "poller"), "comet")
    home, lobby = page.context.new_page(), page.context.new_page()
    home.goto("/")
    lobby.goto("/lobby/")
    code = url.split("/")[-2]

    join(other, url)
    expect(page.locator("#table")).to_be_attached()
    if page.locator("#table[data-my-turn]").count():
        tap_move(page, "rest")
    expect(other.locator("#table[data-my-turn]")).to_be_attached()
    tap_move(other, "rest")
    other.fill("#chat [name=text]", "Your go")
    other.press("#chat [name=text]", "Enter")
    listed = open_table(other, "comet").split("/")[-2]
    other.get_by_label("Invite a player by name").fill("poller")
    other.get_by_role("button", name="Invite").click()

    expect(page.locator("#table[data-my-turn]")).to_be_attached()
    expect(page.locator("#chat-lines")).to_contain_text("Your go")
    expect(home.locator(f"#my-turn [href*='{code}']").first).to_be_attached()
    expect(page.locator("#bell .bell-count")).to_be_attached()
    expect(lobby.locator(f"#lobby [href*='{listed}']").first).to_be_attached()
    for tab in (page, home, lobby):
        expect(tab.locator("#offline")).to_be_hidden()


@pytest.mark.long
def test_a_page_that_is_ahead_of_a_restored_site_reloads(open_page, site, tmp_path):
    mover, other = in_turn_order([open_page(), open_page()])
    site.manage("backup", tmp_path / "orbit.zip")
    tap_move(mover, "take 2")
    expect(other.locator("[data-tap=comet]")).to_have_text("28 ice")
    gone = mover.context.new_page()
    open_table(gone, "comet", player_2="me")
    other.context.set_offline(True)

    site.stop()
    site.manage("restore", tmp_path / "orbit.zip", "--overwrite")
    site.start()
    expect(gone.locator(".error-page")).to_be_visible()
    expect(mover.locator("[data-tap=comet]")).to_have_text("30 ice")

    tap_move(mover, "take 1")  # The game is now as far on as the sleeping page, but by another move.
    other.context.set_offline(False)
    expect(other.locator("[data-tap=comet]")).to_have_text("29 ice")
