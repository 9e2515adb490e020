"""Every game is played under the pseudo-locale, and shows no word that a catalogue does not hold."""

import re
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from games.core.board import Scene
from games.core.bots import BOTS
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.core.testing import NONSENSE, table_kinds
from games.titles.registry import TITLES
from tests.languages.pseudo import texts_in, untranslated
from tests.playing import draw_board

NAMES = ["Αδα", "Βεν", "Κλεο", "Δορα", "Εμιλ", "Φινν"]
DRAW_EVERY = 25


def cases():
    """CI plays each game's fewest seats with each option. `make test-all` plays every kind of table."""
    for slug, title in TITLES.items():
        for seats, options in table_kinds(title.rules):
            marks = pytest.mark.long if seats > 2 else pytest.mark.slow
            yield pytest.param(title, seats, options, marks=marks, id=f"{slug}-{seats}-{options}")


def words_for_a_decision(title, match, seat, names, rng):
    board, view, moves = title.board, title.rules.view(match.state, seat), match.legal_moves(seat)
    yield from (board.prompt(view), board.round_name(view), *board.choices(view).values())
    some = rng.sample(moves, min(len(moves), 6))
    for move in some:
        yield from (board.label(view, move, names), board.taps(view, move).preview)
    keys = [key for move in some for path in board.taps(view, move).paths for key in path]
    yield board.explain(view, rng.choices([*keys, "0"], k=rng.randint(1, 3)))
    for lesson in board.lessons(Scene(view, seat, names, moves)):
        yield from (lesson.title, lesson.text)


def refusals(title, match, seat, tried, rng):
    """For moves that were legal earlier. A refusal may quote the move, which is English."""
    view, legal = title.rules.view(match.state, seat), set(match.legal_moves(seat))
    for move in {*rng.sample(tried, min(len(tried), 4)), rng.choice(NONSENSE)} - legal:
        yield re.sub(r"[“„].*?[”“]", "", title.rules.why_not(view, move))


def words_on_the_board(title, scene, rng):
    board, html = title.board, draw_board(title.board, scene)
    yield from texts_in(html)
    peeks = sorted({unescape(key) for key in re.findall(r'"/peek/\?key=([^"]+)"', html)})
    for key in rng.sample(peeks, min(len(peeks), 6)):
        if context := board.peek(scene, key):
            yield from texts_in(render_to_string(f"{board.folder}/peek.jinja", context))
    if scene.moves:
        keys = re.findall(r'data-tap="([^"]+)"', html) or [""]
        yield from (board.explain(scene.view, rng.choices(keys, k=rng.randint(1, 2))) for _ in range(20))
    for row in board.score_sheet(scene.view):
        yield from map(str, (row.label, *row.values))


def words_of_a_game(title, seats, chosen):
    game, board, rng = title.rules, title.board, Random(1)
    options = game.settle(seats, chosen)
    kits = [game.check_kit(rng.choice([*game.kits.values()] or [""]), options) for _ in range(seats)]
    names = [*NAMES[:seats], *game.rivals(seats)]
    match, tried, events = Match.start(game, kits, options, SeededChance("1")), [], []
    while match.to_move:
        seat = rng.choice(match.to_move)
        view, moves = game.view(match.state, seat), match.legal_moves(seat)
        yield from words_for_a_decision(title, match, seat, names, rng)
        yield from refusals(title, match, seat, tried, rng)
        if len(tried) % DRAW_EVERY == 0:
            yield from words_on_the_board(title, Scene(view, seat, names, moves, events, "/peek/?key="), rng)
        tried.append(rng.choice(moves))
        move = BOTS["easy"](title.heuristics, view, seat, rng) if rng.random() < 0.7 else tried[-1]
        events = match.apply(Entry("move", seat, move))
        yield from (board.describe(event, names) for event in events)
    view = game.open_view(match.state)
    yield board.ending(view, names)
    yield from map(str, board.shown_scores(view, match.result().scores))
    yield from words_on_the_board(title, Scene(view, None, names, (), events, "/peek/?key="), rng)


@pytest.mark.parametrize(("title", "seats", "options"), list(cases()))
def test_a_game_shows_no_untranslated_word(pseudo_locale, title, seats, options):
    with translation.override(pseudo_locale):
        words = list(words_of_a_game(title, seats, options))
    assert len(set(words)) > 10
    assert not (found := untranslated(words)), "\n".join(sorted(found))
