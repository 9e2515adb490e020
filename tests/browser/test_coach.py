import pytest
from playwright.sync_api import expect

from games.titles.registry import GAMES
from tests.browser.steps import moves_on, next_to_move, open_table, tap_move

pytestmark = pytest.mark.browser


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[start] + a[length] > b[start] + 1 and b[start] + b[length] > a[start] + 1
        for start, length in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize("game", [slug for slug in GAMES if slug != "comet"])
def test_a_guided_game_teaches_each_lesson_once_and_hints_on_the_board(open_page, game):
    page = open_page(390)
    page.goto("/")
    page.locator(f"form[action='/play/{game}/'] [name=guided]").first.click()
    next_to_move([page])
    lesson, taught = page.locator(".lesson.is-current"), []
    expect(lesson).to_be_visible()
    while lesson.count():
        expect(lesson).to_be_in_viewport(ratio=1)
        assert not any(overlap(lesson, place) for place in page.locator("#board .is-offered:visible").all())
        taught.append(lesson.get_attribute("data-lesson"))
        if lesson.get_by_role("button", name="Read").count():
            lesson.get_by_role("button").click()
        lesson.get_by_role("button").click()
    assert len(taught) == len(set(taught))
    page.reload()
    expect(lesson).to_have_count(0)

    page.click("#hint")
    expect(page.locator("#note")).to_contain_text("Hint: ")
    expect(page.locator(".is-hinted").first).to_be_attached()


def test_a_long_tip_leaves_the_lesson_readable_on_a_wide_screen(open_page):
    page = open_page(1440)
    page.goto("/")
    page.locator("form[action='/play/moon/'] [name=guided]").first.click()
    next_to_move([page])
    expect(page.locator(".player.is-to-move")).to_have_count(1)  # The bot's move would replace the caption.
    page.evaluate(
        "text => document.dispatchEvent(new CustomEvent('board:say', { detail: { text } }))", "A tip. " * 40
    )
    expect(page.locator("#caption")).to_be_visible()
    assert not overlap(page.locator("#caption"), page.locator(".lesson.is-current"))


def test_a_review_fills_in_by_itself(open_page):
    page = open_page(390)
    open_table(page, "comet", player_2="easy", option_ice="6")
    while next_to_move([page]):
        tap_move(page, moves_on(page)[-1])
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("heading", name="Your costliest turns")).to_be_visible(timeout=120_000)
