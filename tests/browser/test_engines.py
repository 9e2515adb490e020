"""The other two engines, on a phone's screen. Every other browser test is in Chromium."""

import pytest

from games.titles.registry import GAMES
from tests.site import Site

pytest.importorskip("selenium", reason="`make test-slow` installs it.")

from tests.browser.engines import ENGINES, PHONE, Seat, deal, set_viewport

pytestmark = [pytest.mark.browser, pytest.mark.slow]

REAL_GAMES = [game for game in GAMES if game != "comet"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def driver(request):
    with ENGINES[request.param]() as driver:
        set_viewport(driver, PHONE)
        yield driver


@pytest.fixture(scope="module")
def tables(site, driver):
    return dict(zip(REAL_GAMES, site.call(deal, [[game, 2, {}] for game in REAL_GAMES]), strict=True))


@pytest.mark.parametrize("game", REAL_GAMES)
def test_a_turn_is_played_by_tapping_and_the_next_one_arrives(driver, site, tables, game):
    seat = Seat(driver, site, tables[game])
    seat.play_the_others()
    before = seat.revision()
    seat.play_turn()
    seat.play_the_others()
    assert seat.tapped_places
    assert seat.revision() > before
    assert seat.errors() == []
