"""Alien Frontiers as the table page knows it."""

from collections.abc import Mapping, Sequence

from games.alien_frontiers import GAME
from games.alien_frontiers.scoring import score
from games.alien_frontiers.view import View
from games.boards.alien_frontiers import drawing, lessons, log, offers
from games.boards.alien_frontiers.taps import explain
from games.boards.board import Board, Context, Lesson, Offer, Scene, ScoreRow
from games.engine import Event, Move


class AlienFrontiersBoard(Board[View]):
    game = GAME
    folder = "alien_frontiers"
    pitch = (
        "Your dice are ships: dock them in orbit for fuel, ore and alien tech, and settle the planet below."
    )
    credit = "Alien Frontiers was designed by Tory Niemann and first published by Clever Mojo Games in 2010."

    def draw(self, scene: Scene[View]) -> Context:
        return drawing.draw(scene)

    def prompt(self, view: View) -> str:
        return offers.prompt(view)

    def offer(self, view: View, move: Move) -> Offer:
        return offers.offer(view, move)

    def choices(self, view: View) -> Mapping[str, str]:
        return offers.choices(view)

    def explain(self, view: View, taps: Sequence[str]) -> str:
        return explain(view, taps)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return log.describe(event, names)

    def score_sheet(self, view: View) -> list[ScoreRow]:
        scores = [score(view, seat) for seat in range(len(view.players))]
        labels = ("Colonies", "Territories controlled", "Positron Field", "Alien City and Monument")
        tie_breaks = [f"{len(player.cards)} · {player.ore} · {player.fuel}" for player in view.players]
        return [
            *map(ScoreRow, labels, zip(*scores, strict=True)),
            ScoreRow("Tie-break: cards · ore · fuel", tie_breaks),
        ]

    def lessons(self, scene: Scene[View]) -> list[Lesson]:
        return lessons.lessons(scene)

    def rules(self) -> Context:
        return drawing.rules()
