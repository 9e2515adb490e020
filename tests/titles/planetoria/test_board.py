import re
from pathlib import Path

import pytest
from django.template.loader import render_to_string

from games.apps.tables.drawing import draw_peek
from games.core.board import Scene
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.board.faces import MAX_TIP_LENGTH, printed
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.sets import NAMES, NEWEST
from tests.playing import draw_board
from tests.titles.planetoria.positions import Position, card, hidden, mothership, planet, unit

PLAYERS = ["Ada", "<Ben>"]


def drawn(view, news=()):
    return draw_board(BOARD, Scene(view, view.seat, PLAYERS, news=news))


def close_up(view, key):
    return draw_peek(BOARD, Scene(view, view.seat, PLAYERS), key)


def label(html, key):
    return re.search(rf'data-tap="{key}"[^>]* aria-label="([^"]*)"', html)[1]


@pytest.mark.parametrize(
    ("target", "preview"),
    [
        (unit(1, 4, 5), "No harm"),
        (unit(1, 3, 5), "Break shield"),
        (unit(1, 0, 5), "−3 life"),
        (unit(1, 0, 3), "Destroy"),
        (card("torpedo"), "Destroy"),
        (hidden("torpedo"), "3 at ?"),
    ],
)
def test_an_attack_shows_what_it_would_do(target, preview):
    taps = BOARD.taps(GAME.view(Position({"B1": unit(3)}, {"B4": target}).state, 0), "attack B1 B4")
    assert taps == ([("B1", "enemy-B4")], preview)


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["B1", "enemy-P"], "The planet is guarded. Clear B5, B6 and B7 first."),
        (["deck-picket", "B1"], "That field is taken."),
        (["deck-deep-freeze", "enemy-B5"], "Deep Freeze needs another face-up Ice card on your side."),
        (["B1", "B2"], "Picket on B2 is spent: it cannot attack or move again this turn."),
        (["enemy-B5"], ""),
    ],
)
def test_a_tap_that_leads_nowhere_is_explained(taps, reason):
    game = Position(
        {"B1": unit(3), "B2": unit(1, spent=True)}, {"B5": unit(1)}, deck=["picket", "deep-freeze"]
    )
    assert BOARD.explain(GAME.view(game.state, 0), taps) == reason


def test_the_log_tells_an_attack_and_its_counter():
    game = Position({"B1": unit(3), "B2": unit(2)}, {"P": planet(0), "L1": hidden("snare")})
    assert [BOARD.describe(event, PLAYERS) for event in game.play("join B1 B2", "strike P").events] == [
        "Ada attacks <Ben>'s Halcyon from B1 and B2, with strength 5.",
        "<Ben>'s counter fires from L1: Snare, for 2 energy.",
        "Ada's Picket on B1 is jammed.",
        "<Ben>'s Halcyon loses 5 life, and has 33 left.",
    ]


def test_a_hidden_card_is_named_only_to_its_owner_until_the_game_is_over():
    game = Position({"B1": unit(9)}, {"P": planet(0, 1), "L1": hidden("torpedo")})
    assert "Torpedo" in label(drawn(GAME.view(game.state, 1)), "L1")
    assert all("orpedo" not in drawn(GAME.view(game.state, seat)) for seat in (0, None))
    assert "Torpedo" in label(drawn(GAME.view(game.play("attack B1 P").state, 0)), "enemy-L1")


def test_cards_once_seen_stay_listed_and_their_victims_are_news():
    game = Position({}, {"B3": unit(1, 0, 9)}, deck=["torpedo"]).play("use torpedo B3", "end")
    html = drawn(GAME.view(game.state, 1), [event for event in game.events if event.seat == 0])
    assert "Torpedo" in close_up(GAME.view(game.state, 1), "side-0").partition("Seen so far")[2]
    assert re.findall(r'is-news" data-tap="([^"]*)"', html) == ["B3"]
    assert "<Ben>" not in html


@pytest.mark.parametrize(
    ("move", "path"),
    [
        ("place picket L1", ("deck-picket", "L1")),
        ("hide picket L1", ("deck-picket", "face-down", "L1")),
        ("hide snare B1", ("deck-snare", "B1")),
        ("place snare B1", ("deck-snare", "face-up", "B1")),
        ("hide wisp B1", ("deck-wisp", "B1")),
        ("place siphon B1", ("deck-siphon", "B1")),
    ],
)
def test_two_taps_place_a_card_its_usual_way_up(move, path):
    assert BOARD.taps(GAME.view(Position().state, 0), move).paths == [path]


def test_the_board_counts_down_the_strategies_that_a_planet_allows():
    game = Position({}, {"B3": unit(1, 0, 9)}, deck=["torpedo"], card_set="2")
    assert "Strategies left" not in drawn(GAME.view(game.state, 0))
    left = NEWEST["halcyon"].limits.strategies - 1
    assert f"Strategies left: {left}" in drawn(GAME.view(game.play("use torpedo B3").state, 0))


@pytest.mark.parametrize("beginner", [False, True])
def test_a_planet_on_the_table_gives_the_limit_of_that_variant(beginner):
    limits = NEWEST["halcyon"].limits
    html = drawn(GAME.view(Position(card_set="2", beginner=beginner).state, 0))
    shown = limits.beginner_damage if beginner else limits.damage
    assert set(re.findall(r"loses at most (\d+)", html)) == {str(shown)}


def test_a_destroyed_mothership_is_no_longer_called_open():
    game = Position({"B1": unit(3), "B5": unit(1)}, {"M": mothership(shield=0, life=3)})
    assert "Mothership open" in drawn(GAME.view(game.state, 0))
    html = drawn(GAME.view(game.play("attack B1 M").state, 0))
    assert "Mothership open" not in html
    assert "Planet open" in html


def test_a_counter_that_fired_is_named_on_the_board():
    game = Position({"B1": unit(3)}, {"L1": hidden("snare")}).play("attack B1 P")
    news = [event for event in game.events if event.seat == 1]
    assert "Snare fired from L1" in drawn(GAME.view(game.state, 0), news)


@pytest.mark.parametrize(
    ("game", "moves", "ending", "shown", "stored"),
    [
        pytest.param(
            Position({"B1": unit(9)}, {"P": planet(0, 1)}),
            ["attack B1 P"],
            "<Ben>'s planet, Halcyon, was destroyed in round 3.",
            ["38/38", "0/38"],
            [0, -38],
            id="destroyed",
        ),
        pytest.param(
            Position({"P": planet(life=16, max_life=18)}, {"P": planet(life=17, max_life=20)}, turn=41),
            ["end"],
            "Round 20, the last, is over. "
            "Both planets stand, so the one that lost less life wins: 2 against 3.",
            ["16/18", "17/20"],
            [-2, -3],
            id="last round",
        ),
        pytest.param(
            Position(),
            ["end"] * 4,
            "Nobody acted for four turns in a row. "
            "Both planets stand and have lost the same life, so it is a draw.",
            ["38/38", "38/38"],
            [0, 0],
            id="idle",
        ),
    ],
)
def test_the_result_says_why_the_game_ended_and_shows_life_left(game, moves, ending, shown, stored):
    view = GAME.view(game.play(*moves).state, 0)
    assert BOARD.ending(view, PLAYERS) == ending
    assert game.match.result().scores == stored
    assert BOARD.shown_scores(view, stored) == shown


def test_a_cards_tip_has_its_whole_text_and_fits_a_phone():
    for face in map(printed, NEWEST.values()):
        assert face.text in face.tip
        assert len(face.tip) <= MAX_TIP_LENGTH


def test_every_card_has_art_and_a_place_in_the_gallery(settings):
    art = Path(settings.BASE_DIR, "games/titles/planetoria/static/planetoria/art.svg").read_text()
    assert set(re.findall(r'<symbol id="([^"]*)"', art)) == {*NAMES, "back"}
    gallery = render_to_string("planetoria/rules.jinja", BOARD.rules(), using="jinja2")
    assert all(f">{each.name}<" in gallery.partition('id="gallery"')[2] for each in NEWEST.values())
