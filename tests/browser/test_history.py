import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import moves_on, scrolls_sideways, sign_up, start_game

pytestmark = pytest.mark.browser

PLAY = """
from accounts.models import User
from tests.apps.history.games import win
print(win(*(User.objects.create_user(name) for name in ("ada", "ben"))).get_absolute_url())
"""


@pytest.fixture(scope="module")
def table(site):
    """Ada bets, takes two lumps twice and rests; then both rest until the ice is gone."""
    return site.manage("shell", "-v0", "-c", PLAY)


def test_a_finished_game_is_stepped_through_and_played_on_with_a_phone(open_page, table):
    page = open_page(390)
    page.goto(table)
    expect(page.locator("#rating-changes")).to_contain_text("ada 1553 +53")
    page.get_by_role("link", name="Replay").click()
    status = page.locator("#status")

    page.get_by_label("A move on").click()
    expect(status).to_contain_text("ada bets on ben.")
    page.get_by_role("button", name="Choose a view").click()
    page.get_by_label("Whose view").get_by_text("ben").click()
    expect(status).to_contain_text("ada moves.")
    page.get_by_label("A turn on").click()
    expect(status).to_contain_text("4 / ")
    page.keyboard.press("End")
    expect(status).to_contain_text("ada wins.")
    page.locator("#slider").fill("0")
    for _ in range(2):  # Quicker than the answers come.
        page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?at=2&seat=1$"))
    page.reload()
    expect(status).to_contain_text("ada takes 2 ice.")
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="Play on from here").click()
    page.get_by_role("radio", name="ada").check()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".player-score").first).to_contain_text("2")
    assert moves_on(page) == ["take 1", "take 2", "rest"]


def test_a_record_is_downloaded_opened_and_stepped_through_without_javascript(open_page, table):
    page = open_page(java_script_enabled=False)
    page.goto(table)
    with page.expect_download() as download:
        page.get_by_role("link", name="Record").click()
    page.goto("/records/")
    page.get_by_label("Game record").set_input_files(download.value.path())
    page.get_by_role("button", name="Open", exact=True).click()
    page.locator("#slider").fill("2")
    page.get_by_role("button", name="Go").click()
    page.get_by_label("A move back").click()
    expect(page.locator("#status")).to_contain_text("ada bets on ben.")


def test_the_ratings_stay_on_a_result_that_is_drawn_again(open_page):
    winner, loser = sign_up(open_page(), "winner"), sign_up(open_page(), "loser")
    loser.goto(start_game([winner, loser], "comet") + "resign/")
    loser.get_by_role("button", name="Yes, resign").click()
    expect(winner.locator("#rating-changes")).to_contain_text("winner 1553 +53")
    loser.get_by_role("button", name="Rematch").click()
    expect(winner.get_by_role("button", name="Go to the rematch")).to_be_visible()
    expect(winner.locator("#rating-changes")).to_contain_text("winner 1553 +53")
