"""Every game and adventure fits the screen, over whole games. `fit.py` says what that means."""

from functools import cache

import pytest

from games.titles.registry import GAMES
from tests.browser.fit import faults_in
from tests.browser.positions import Game, play, showing
from tests.browser.test_every_page import serious_faults

pytestmark = pytest.mark.browser

PHONE, DESKTOP = (390, 664), (1440, 800)
OTHERS = [(320, 568), (664, 390), (844, 390), (768, 1024), (1024, 768)]


def variants(slug):
    """Each adventure or other rotating option, with the most, the fewest and two players in turn."""
    rules = GAMES[slug]
    options = [{option.name: value} for option in rules.options if option.rotates for value in option.values]
    seats = [max(rules.seat_counts), min(rules.seat_counts), max(min(rules.seat_counts), 2)]
    return [Game(slug, seats[index % 3], chosen) for index, chosen in enumerate(options or [{}])]


# German has the longer words.
SAMPLE = [game._replace(language="de") for slug in GAMES if slug != "comet" for game in variants(slug)]
EVERY_GAME = [
    game._replace(seats=seats, seed=2, language=language)
    for game in SAMPLE
    for seats, language in [
        (min(GAMES[game.slug].seat_counts), "en"),
        (max(GAMES[game.slug].seat_counts), "de"),
    ]
]
sampled = cache(lambda index: play(SAMPLE[index], every=40))


def check(browser, played, size, folder, **options):
    with showing(browser, played, *size) as page:
        assert not (faults := faults_in(page, played, folder, **options)), "\n".join(faults)


@pytest.mark.parametrize("index", range(len(SAMPLE)), ids=map(str, SAMPLE))
def test_each_kind_of_decision_fits_a_phone_a_desktop_and_one_other_screen(browser, tmp_path, index):
    check(browser, sampled(index), PHONE, tmp_path, beginnings=6)
    few = sampled(index)._replace(positions=sampled(index).positions[::3])
    for size in (DESKTOP, OTHERS[index % len(OTHERS)]):
        check(browser, few, size, tmp_path, beginnings=2)


@pytest.mark.long
@pytest.mark.parametrize("game", EVERY_GAME, ids=str)
def test_every_decision_of_a_game_fits(browser, tmp_path, game):
    played = play(game)
    check(browser, played, PHONE, tmp_path, beginnings=1000)
    check(browser, played, DESKTOP, tmp_path, beginnings=4)
    for start, size in enumerate(OTHERS):
        check(browser, played._replace(positions=played.positions[start::10]), size, tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("slug", [slug for slug in GAMES if slug != "comet"])
def test_a_lesson_covers_nothing_that_is_lit(browser, tmp_path, slug):
    played = play(Game(slug, 2, guided=True, language="de"), every=1000)
    for size in (PHONE, *OTHERS[:2]):
        check(browser, played, size, tmp_path, beginnings=3)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("#board .is-offered { scale: 0.2 }", " px"),
        ("#board .is-offered { position: fixed; top: 700px }", "is off the screen"),
        ("#stage::after { content: ''; position: absolute; inset: 0 }", "is covered by div#stage"),
        ("#board > * { height: 900px }", "the board scrolls"),
    ],
)
def test_the_check_does_find_a_fault(browser, tmp_path, style, fault):
    played = play(Game("comet", 2), every=1000)
    with showing(browser, played, *PHONE) as page:
        assert page.evaluate("fit.faults(9)") == []
        page.add_style_tag(content=style)
        assert any(fault in line for line in faults_in(page, played, tmp_path))


@pytest.mark.parametrize("game", ["alien-frontiers", pytest.param("moon", marks=pytest.mark.long)])
def test_what_opens_over_a_board_is_accessible_in_both_themes(browser, game):
    """`test_every_page.py` sees only what shows on arrival."""
    played = sampled(next(index for index, other in enumerate(SAMPLE) if other.slug == game))
    with showing(browser, played, *PHONE) as page:
        page.evaluate("html => fit.show(html)", played.positions[-2].update)
        for id in page.locator("#site-menu, .side, .panel-body").evaluate_all("all => all.map(it => it.id)"):
            page.evaluate("id => document.getElementById(id).showPopover()", id)
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme)
                assert serious_faults(page, within=f"#{id}") == [], (id, theme)
