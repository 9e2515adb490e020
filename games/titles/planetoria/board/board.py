"""Planetoria under the board contract."""

from games.core.board import Board
from games.titles.planetoria.board import drawing, lessons, log, offers, rules_page, taps
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.view import View


class PlanetoriaBoard(Board[View]):
    game = GAME
    folder = "planetoria"
    pitch = (
        "Build a deck, hide your traps and break through to the enemy planet, in a duel with no luck in it."
    )
    credit = "Planetoria's rules are the work of its makers; the cards played here are Slow Orbit's own."
    kit_name = "Deck"

    draw = staticmethod(drawing.draw)
    score_sheet = staticmethod(drawing.score_sheet)
    rules = staticmethod(rules_page.rules)
    prompt = staticmethod(offers.prompt)
    offer = staticmethod(offers.offer)
    choices = staticmethod(taps.choices)
    explain = staticmethod(taps.explain)
    describe = staticmethod(log.describe)
    lessons = staticmethod(lessons.lessons)
