"""Welcome to the Moon under the board contract."""

from collections.abc import Mapping, Sequence

from games.boards.board import Board, Context, Lesson, Offer, Scene, ScoreRow
from games.boards.moon import drawing, lessons, log, offers
from games.engine import Event, Move
from games.moon import GAME
from games.moon.view import View


class MoonBoard(Board[View]):
    game = GAME
    folder = "moon"
    pitch = (
        "Everyone picks from the same three numbers at once, and races to fill a rocket, a colony or a mine."
    )
    credit = "Designed by Alexis Allard and Benoit Turpin, and published by Blue Cocker Games."

    def draw(self, scene: Scene[View]) -> Context:
        return drawing.draw(scene)

    def peek(self, scene: Scene[View], key: str) -> Context | None:
        return drawing.peek(scene, key)

    def prompt(self, view: View) -> str:
        return offers.prompt(view)

    def offer(self, view: View, move: Move) -> Offer:
        return offers.offer(view, move)

    def choices(self, view: View) -> Mapping[str, str]:
        return {"skip": "Skip this action"}

    def explain(self, view: View, taps: Sequence[str]) -> str:
        return offers.explain(view, taps)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return log.describe(event, names)

    def score_sheet(self, view: View) -> list[ScoreRow]:
        return drawing.score_sheet(view.public)

    def lessons(self, scene: Scene[View]) -> list[Lesson]:
        return lessons.lessons(scene)

    def rules(self) -> Context:
        return drawing.rules()
