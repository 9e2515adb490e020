"""The rules of tapping that every game shares."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.titles.registry import BOARDS, GAMES
from tests.browser.positions import Game, play, showing

pytestmark = pytest.mark.browser

# Begins a path, taps something that does not continue it, and reports what came of that.
STRAY_TAP = """async ([first, second]) => {
    const pick = (items, chance) => items[Math.floor(chance * items.length)];
    const keysOf = (selector) => [...new Set(fit.all(selector).map((place) => place.dataset.tap))];
    const keys = pick(fit.beginnings(), first);
    if (!keys) return null;
    fit.begin(keys);
    const fitting = keysOf(".is-offered, .is-picked");
    const strays = keysOf("#board [data-tap]").filter((key) => !fitting.includes(key));
    // Half of the taps go to what would begin or make another move, which is where the harm would be.
    const tempting = strays.filter((key) => fit.paths().some((path) => path.keys[0] === key));
    const key = pick(second < 0.5 && tempting.length ? tempting : strays, (2 * second) % 1);
    if (!key) return null;
    const aims = (key) => fit.placesOf(key).find((place) => place.dataset.aims)?.dataset.aims;
    let asked = null;
    window.fetch = async (url) => {
        asked = new URL(url, location).searchParams.get("taps").split(" ");
        return { ok: true, text: async () => "The reason." };
    };
    fit.click(fit.placesOf(key)[0]);
    await new Promise((resolve) => setTimeout(resolve));
    return {
        keys, key, asked,
        sent: fit.sent,
        picked: keysOf(".is-picked"),
        said: document.getElementById("caption").textContent,
        drops_a_power: keys.some((begun) => aims(begun) && aims(begun) !== aims(key)),
    };
}"""


@pytest.mark.parametrize("every", [40, pytest.param(2, marks=pytest.mark.long)])
@pytest.mark.parametrize("slug", GAMES)
def test_a_tap_that_does_not_continue_a_path_makes_no_move_and_gets_a_reason(browser, slug, every):
    played, rng, refused = play(Game(slug, 2, seed=3), every), Random(1), 0
    with showing(browser, played, 390, 664) as page:
        for position in played.positions:
            page.evaluate("html => fit.show(html)", position.update)
            for _ in range(6):
                if not (tap := page.evaluate(STRAY_TAP, [rng.random(), rng.random()])):
                    continue
                assert tap["sent"] == [], tap
                if tap["asked"] is None:  # It picked another piece.
                    assert (tap["picked"], tap["drops_a_power"]) == ([tap["key"]], False), tap
                    continue
                assert tap["asked"] == [*tap["keys"], tap["key"]], tap
                assert (set(tap["picked"]), tap["said"]) == (set(tap["keys"]), "The reason."), tap
                assert isinstance(BOARDS[slug].explain(position.view, tap["asked"]), str)
                refused += 1
    assert refused or slug == "comet"  # All of its places continue its one path.


def test_a_tap_near_a_small_space_takes_it_and_one_on_an_unlit_space_does_not(browser):
    played = play(Game("moon", 2), every=1000)
    with showing(browser, played, 390, 664, has_touch=True) as page:
        page.locator("#board .is-offered").first.tap()
        unlit = page.locator("#board [data-tap^=space]:not(.is-offered)").first
        unlit.tap()
        expect(page.locator("#caption")).to_contain_text("does not go with what you picked")
        assert page.evaluate("fit.sent") == []

        miss = page.evaluate("""() => fit.all("#board .is-offered").flatMap((place) => {
            const { x, y, height } = place.getBoundingClientRect();
            const spot = { key: place.dataset.tap, x: x - 5, y: y + height / 2 };
            return document.elementFromPoint(spot.x, spot.y)?.closest("[data-tap], button, a") ? [] : [spot];
        })[0]""")
        page.mouse.click(miss["x"], miss["y"])
        (move,) = page.evaluate("fit.sent")
        assert miss["key"].removeprefix("space-") in move.split()
