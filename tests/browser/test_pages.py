import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_table, scrolls_sideways, sign_up, tap, tap_move

pytestmark = pytest.mark.browser

GAMES_OF_A_COMMUTER = """
from accounts.models import User
from games.apps.tables.clocks import PRESETS
from tests.playing import play_out, start

ada, ben = User.objects.get(username="ada"), User.objects.create_user("ben")
play_out(start(ada, ben))
print(*(start(ada, ben, clock=PRESETS[pace]).code for pace in ("slow-quick", "slow", "slow-easy")))
"""


def test_a_phone_clears_three_waiting_games_then_replays_a_finished_one(site, open_page):
    page = sign_up(open_page(390), "ada")
    first, second, third = site.manage("shell", "-v0", "-c", GAMES_OF_A_COMMUTER).split()
    page.goto("/")
    expect(page).to_have_title(re.compile(r"^\(3\) "))
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="Play them in order").click()
    expect(page).to_have_url(f"/tables/{first}/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Next game").click()
    for code in (second, first, third):
        page.wait_for_url(f"/tables/{code}/")
        tap_move(page, "take 2")
        tap_move(page, "rest")
        tap(page, page.get_by_role("link", name="Next game", exact=True))
    expect(page.get_by_text("Nobody else is waiting for your move.")).to_be_visible()
    expect(page).to_have_title(re.compile("^Home "))
    expect(page.locator("#waiting li")).to_have_count(3)

    page.locator("#finished li a").click()
    page.get_by_role("link", name="Replay").click()
    page.wait_for_url(re.compile("/replay/"))
    at = int(page.locator("#table").get_attribute("data-at"))
    page.get_by_role("link", name="A move back" if at else "A move on").click()
    expect(page.locator("#table")).to_have_attribute("data-at", str(abs(at - 1)))
    assert not scrolls_sideways(page)


def test_the_lobby_and_home_update_themselves(open_page):
    host, visitor = sign_up(open_page(), "cleo"), open_page(390)
    visitor.goto("/lobby/")
    expect(visitor.locator("body[data-connected] #open .empty")).to_be_visible()
    code = open_table(host, "comet").split("/")[-2]
    host.goto("/")
    expect(host.locator("body[data-connected] #waiting")).to_contain_text("1 of 2 seated")

    visitor.locator(f"#open #line-{code} a").click()
    visitor.get_by_role("button", name="Take a seat").click()
    expect(visitor.locator("body[data-connected] #table")).to_be_attached()
    if visitor.locator("#all-moves").count():  # Seats are drawn by lot.
        tap_move(visitor, "rest")
    expect(host.locator(f"#my-turn #line-{code}")).to_be_visible()
    expect(host).to_have_title(re.compile(r"^\(1\) "))


def test_a_visitor_reads_the_rules_and_plays_a_bot_in_one_tap(open_page):
    page = open_page(390)
    page.goto("/rules/moon/")
    page.locator("#launch summary").click()
    page.locator("article [data-tip]").filter(visible=True).first.click()
    expect(page.locator("#note")).not_to_be_empty()
    page.goto("/")
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Play a bot at Comet").click()
    expect(page.locator("#table")).to_contain_text("Easy bot")
