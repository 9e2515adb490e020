"""A guest signs in while their game is open in another tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, moves_on, next_to_move, sign_up, start_game, tap_move

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("stays", [False, True], ids=["the guest goes", "the guest keeps a table"])
def test_the_open_tab_plays_on_as_the_account(open_page, stays):
    name = f"ada{stays:d}"
    elsewhere, tab, rival = sign_up(open_page(), name), open_page(), open_page()
    if stays:
        start_game([elsewhere, tab], "comet")
    start_game([rival, tab], "comet")

    entrance = tab.context.new_page()
    entrance.goto("/accounts/login/")
    entrance.fill("[name=login]", name)
    entrance.fill("[name=password]", PASSWORD)
    entrance.press("[name=password]", "Enter")

    for page in (rival, tab):
        expect(page.locator("#table")).to_contain_text(name)
    movers = set()
    while len(movers) < 2:
        movers.add(page := next_to_move([rival, tab]))
        tap_move(page, moves_on(page)[0])
