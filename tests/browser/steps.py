"""What a person does in the browser, step by step."""

import json
import re

from playwright.sync_api import expect

PASSWORD = "correct horse battery"


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.press("[name=password2]", "Enter")
    page.wait_for_url(lambda url: "signup" not in url)
    return page


def open_table(page, game, seats=2, **choices):
    """Open a table by the form and return its address. Choices: `player_2="easy"`, `option_ice="6"`…"""
    page.goto(f"/tables/new/?game={game}")
    page.locator(f"[name=seats][value='{seats}']").check(force=True)
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url(re.compile(r"/tables/\w{12}/"))
    return page.url


def join(page, url, **choices):
    page.goto(url)
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#table, #link, #ready")).to_be_attached()


def start_game(pages, game, **choices):
    """Seat these pages at a new table, and wait until each shows the board and is live."""
    url = open_table(pages[0], game, len(pages), **choices)
    for page in pages[1:]:
        join(page, url)
    for page in pages[:-1] if choices.get("clock", "").startswith("live") else []:
        page.get_by_role("button", name="I am ready").click()
    for page in pages:
        expect(page.locator("body[data-connected] #table")).to_be_attached()
    return url


def moves_on(page):
    """The legal moves that the page offers."""
    page.wait_for_load_state("domcontentloaded")
    return page.evaluate("legalMoves().map(({ move }) => move)")


def is_over(page):
    return page.locator("#result").count() > 0


def next_to_move(pages):
    """A page whose turn it is, waiting for one if need be; None once all show the result."""
    for _ in range(3000):
        for page in pages:
            if page.locator("#all-moves").count():
                page.wait_for_load_state("domcontentloaded")  # Until then no script would answer a tap.
                return page
        if all(is_over(page) for page in pages):
            return None
        pages[0].wait_for_timeout(20)
    raise AssertionError("No page is to move.")


def tap(page, target):
    """A deliberate tap, however soon after the last: the page takes a quick second one for a slip."""
    page.evaluate("sessionStorage.clear()")
    page.evaluate("new Promise(requestAnimationFrame)")  # In which a panel comes forward.
    in_small_panel = page.locator(".has-lit .panel-body:not(:popover-open) *").and_(target)
    if in_small_panel.count() and in_small_panel.count() == target.count():
        page.locator(".has-lit").filter(has=target).locator(".panel-open").first.click()
    target.and_(page.locator(":not(.has-lit .panel-body:not(:popover-open) *)")).filter(
        visible=True
    ).first.click()


def tap_move(page, move):
    """Make a move by tapping the board, and wait for the answer."""
    button = f"[name=move][value={json.dumps(move, ensure_ascii=False)}]"
    # The page may still be on its way.
    expect(page.locator("#moves")).to_contain_text(re.compile(rf"(^|\n){re.escape(move)}(\t|\n|$)"))
    page.wait_for_load_state("domcontentloaded")  # By then its scripts have run.
    revision, path = page.evaluate(
        """move => [
            document.getElementById("table").dataset.revision,
            legalMoves().find((legal) => legal.move === move).paths[0] ?? [],
        ]""",
        move,
    )
    page.evaluate("window.sent = false; addEventListener('submit', () => (sent = true), { once: true })")
    for key in path:
        tap(page, page.locator(f'[data-tap="{key}"].is-offered'))
    if not page.evaluate("sent"):
        tap(page, page.locator(f"#bar {button}"))
    expect(page.locator(f"#play:not(.is-sending) #table:not([data-revision='{revision}'])")).to_be_attached()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
