"""Pieces under a finger: where they travel from, and how large they are when they must be tapped."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.titles.alien_frontiers.rules.state import Landing
from games.titles.planetoria.board.faces import hyphenated
from games.titles.planetoria.rules.sets import NAMES
from tests import playing
from tests.browser.showroom import session_of
from tests.browser.steps import moves_on, tap, tap_move

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def lands_beside_a_rival(view):
    return view.step == Landing(owner=0) and any(
        ben and place not in view.fields.values() for place, (_, ben) in view.colonies.items()
    )


# Each scene is the first position of random play in which a move like this, or with this preview, is legal.
SCENES = {
    "twins": ("alien-frontiers", r"dock (\d) \1 orbital-market"),
    "landing": ("alien-frontiers", r"land .*", lands_beside_a_rival),
    "cannon": ("alien-frontiers", r"use (plasma-cannon|orbital-teleporter) .*"),
    "setup": ("planetoria", r"suggest"),
    "hiding": ("planetoria", r"hide .*"),
    "kill": ("planetoria", r"Destroy"),
    "writing": ("moon", r"write .*"),
}

# Stop every animation at its first frame, and note what is animated and how.
FREEZE = """() => document.addEventListener("board:drawn", () => requestAnimationFrame(() => {
    window.frozen = document.getAnimations().filter(it => it.playState === "running" && !it.currentTime);
    for (const animation of frozen) animation.pause();
}))"""


def set_scenes():
    players = [User.objects.create_user(name) for name in ("ada", "ben")]

    def reach(game, pattern, suits=lambda view: True):
        for seed in range(20):
            table = playing.start(*players, game=game, seed=f"{seed:064}")
            for step in count():
                if table.result is not None:
                    break
                seat = next(seat for seat in table.seated if seat.to_move)
                seen = playing.seat_view(table, seat.number)
                previews = [table.board.taps(seen.view, move).preview for move in seen.moves]
                if suits(seen.view) and any(re.fullmatch(pattern, text) for text in [*seen.moves, *previews]):
                    return table.code, session_of(seat.user), session_of(players[1 - seat.number])
                table = playing.play_out(table, seed=step, moves=1)
        raise AssertionError(f"No game offered {pattern}.")

    return {name: reach(*scene) for name, scene in SCENES.items()}


@pytest.fixture(scope="module")
def scenes(site):
    site.stop()  # Its worker would take due work from under the services.
    found = site.call(set_scenes)
    site.start()
    return found


@pytest.fixture
def visit(open_page, site, scenes):
    def visit(scene, *, as_rival=False):
        code, *sessions = scenes[scene]
        page = open_page(390, reduced_motion="no-preference", has_touch=True, is_mobile=True)
        page.context.add_cookies([{"name": "sessionid", "value": sessions[as_rival], "url": site.url}])
        page.goto(f"/tables/{code}/")
        expect(page.locator("body[data-connected]")).to_be_attached()
        settle(page)
        page.evaluate(FREEZE)
        return page

    return visit


def settle(page):
    page.evaluate("for (const animation of document.getAnimations()) animation.finish()")


def finish_flights(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    page.evaluate("for (const animation of frozen) animation.currentTime = 449")


def centre(page, selector):
    page.evaluate("new Promise(requestAnimationFrame)")  # In which animations start.
    return page.locator(selector).evaluate(
        """element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2 + scrollX, y + height / 2 + scrollY];
        }"""
    )


def near(point):
    return pytest.approx(point, abs=12)  # A picked piece is lifted a little.


def started(page, name):
    return page.evaluate("name => frozen.filter(animation => animation.animationName === name).length", name)


# Note what is drawn as a move sets off, before any answer, and the id of each piece that is animated later.
WATCH = """selector => {
    window.moved = [];
    document.addEventListener("board:sending", () => {
        window.atOnce = [...document.querySelectorAll(selector)]
            .filter(part => getComputedStyle(part).display !== "none")
            .map(part => part.closest("[id]").id);
    });
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        if (this.id) moved.push(this.id);
        return animate.apply(this, how);
    };
}"""


def test_of_two_equal_dice_the_tapped_one_is_seen_to_leave(visit):
    page = visit("twins")
    page.evaluate(WATCH, ".is-leaving, .is-arriving")
    value = next(move.split()[1] for move in moves_on(page) if move.endswith("orbital-market"))
    twins = page.locator(f"#af-tray [data-travel='{value}']").evaluate_all("dice => dice.map(die => die.id)")
    for twin in twins:
        tap(page, page.locator(f"#{twin}"))
        tap(page, page.locator("[data-tap=colonist-hub]"))
        assert page.evaluate("atOnce") == [twin, f"af-track-{page.get_attribute('#table', 'data-seat')}"]
        docked = page.locator("#af-colonist-hub .af-ship").and_(page.locator(f"#{', #'.join(twins)}"))
        expect(docked).to_have_count(1)
        page.evaluate("new Promise(requestAnimationFrame)")
        assert docked.get_attribute("id") not in page.evaluate("moved.splice(0)"), "it was there already"
        settle(page)
        tap(page, page.locator("#undo"))
        expect(docked).to_have_count(0)
        page.evaluate("new Promise(requestAnimationFrame).then(() => moved.splice(0))")
        settle(page)


def test_a_pair_shows_at_its_docks_after_a_tap_on_one_die(visit):
    page = visit("twins")
    page.evaluate(WATCH, ".is-arriving")
    tap_move(page, next(move for move in moves_on(page) if move.endswith("orbital-market")))
    assert page.evaluate("atOnce") == ["af-at-orbital-market"] * 2


def test_only_the_new_colony_comes_down(visit):
    page = visit("landing")
    page.evaluate(WATCH, ".af-falling")
    territory = page.locator(".af-territory.is-offered:has(.af-dome.seat-1)").first.get_attribute("data-tap")
    tap_move(page, f"land {territory}")
    assert page.evaluate("atOnce") == [f"af-{territory}"]
    page.evaluate("new Promise(requestAnimationFrame)")
    falling = page.locator(", ".join(f"#{id}[data-drop]" for id in page.evaluate("moved")))
    assert falling.locator(".seat-0").count() > 0
    assert falling.locator(".seat-1").count() == 0


def test_a_docked_ship_on_offer_is_a_finger_wide(visit):
    page = visit("cannon")
    card = next(move.split()[1] for move in moves_on(page) if re.fullmatch(SCENES["cannon"][1], move))
    tap(page, page.locator(f".af-own [data-tap^='held:{card}']"))
    ships = page.locator(".af-dock .af-ship.is-offered")
    boxes = [ship.bounding_box() for ship in ships.all()]
    assert boxes
    alone = page.locator(".af-docks:not(.af-crowded) .af-ship.is-offered").all()
    assert all(ship.bounding_box()["width"] == pytest.approx(44, abs=0.1) for ship in alone)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 28
    ships.first.tap(trial=True)  # Nothing lies over it.


def test_a_card_is_on_its_field_before_the_answer_and_flies_back_on_undo(visit):
    page = visit("setup")
    page.evaluate("""() => document.addEventListener("board:sending", () => {
        window.arriving = document.querySelector("#pl-B4 .is-arriving")?.textContent;
    })""")
    tap_move(page, "place lancer B4")
    assert "Lancer" in page.evaluate("arriving")
    assert centre(page, "#pl-B4 .pl-card") == near(centre(page, "#pl-B4")), "it does not set out again"
    settle(page)
    tap(page, page.locator("#undo"))
    expect(page.locator("#pl-B4")).to_have_attribute("aria-label", "Your B4: free")
    finish_flights(page)
    assert centre(page, "#pl-B4 .pl-card") == near(centre(page, "#pl-deck-lancer"))
    settle(page)
    expect(page.locator("#pl-B4 .pl-card")).to_have_count(0)


def test_a_rivals_hidden_card_flies_from_their_deck_unnamed(visit):
    page, rival = visit("hiding"), visit("hiding", as_rival=True)
    hide = next(move for move in moves_on(page) if move.startswith("hide"))
    field = f"#pl-enemy-{hide.split()[-1]}"
    tap_move(page, hide)
    expect(rival.locator(field)).to_have_attribute("data-holds", "far 1 ")
    assert centre(rival, f"{field} .pl-card") == near(centre(rival, "#pl-far-deck"))


def test_a_destroyed_card_flies_to_its_owners_scrapyard(visit):
    page = visit("kill")
    move = page.evaluate("legalMoves().find(({ preview }) => preview === 'Destroy').move")
    wreck = f"#pl-enemy-{move.split()[-1]} .pl-card"
    tap_move(page, move)
    finish_flights(page)
    assert centre(page, wreck) == near(centre(page, "#pl-far-scrap"))
    settle(page)
    expect(page.locator(wreck)).to_have_count(0)


def test_every_cards_name_fits_a_phones_field(visit):
    page = visit("setup")
    spilled = page.locator("#pl-M .pl-name").evaluate(
        """(label, names) => names.filter(name => {
            label.textContent = name;
            label.style.overflowWrap = "normal";
            return label.scrollWidth > label.clientWidth || label.offsetHeight > 28;
        })""",
        [hyphenated(name) for name in NAMES.values()],
    )
    assert spilled == []


def test_only_the_new_number_is_stamped_and_the_next_pairs_are_turned_up(visit):
    pages = [visit("writing"), visit("writing", as_rival=True)]
    for page in pages:
        tap_move(page, moves_on(page)[0])
        assert started(page, "moon-stamp") == 1
        while "confirm" not in moves_on(page):
            settle(page)
            tap_move(page, moves_on(page)[0])
        settle(page)
        tap_move(page, "confirm")
    assert (started(page, "moon-stamp"), started(page, "moon-turn-up")) == (0, 3)
