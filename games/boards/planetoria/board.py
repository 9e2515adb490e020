"""Planetoria under the board contract."""

from collections.abc import Mapping, Sequence

from games.boards.board import Board, Context, Lesson, Offer, Scene, ScoreRow
from games.boards.planetoria import drawing, lessons, log, offers, rules_page
from games.boards.planetoria.taps import choices, explain
from games.engine import Event, Move
from games.planetoria import GAME
from games.planetoria.view import View


class PlanetoriaBoard(Board[View]):
    game = GAME
    folder = "planetoria"
    pitch = (
        "Build a deck, hide your traps and break through to the enemy planet, in a duel with no luck in it."
    )
    credit = "Planetoria's rules are the work of its makers; the cards played here are Slow Orbit's own."
    kit_name = "Deck"

    def draw(self, scene: Scene[View]) -> Context:
        return drawing.draw(scene)

    def prompt(self, view: View) -> str:
        return offers.prompt(view)

    def offer(self, view: View, move: Move) -> Offer:
        return offers.offer(view, move)

    def choices(self, view: View) -> Mapping[str, str]:
        return choices(view)

    def explain(self, view: View, taps: Sequence[str]) -> str:
        return explain(view, taps)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return log.describe(event, names)

    def score_sheet(self, view: View) -> list[ScoreRow]:
        return [ScoreRow("Life the planet misses", [s.planet.life - s.planet.max_life for s in view.sides])]

    def lessons(self, scene: Scene[View]) -> list[Lesson]:
        return lessons.lessons(scene)

    def rules(self) -> Context:
        return rules_page.context()
