"""Comet as the table page draws and words it."""

from collections.abc import Mapping, Sequence

from games.core.board import Board, Context, Lesson, Offer, Scene, ScoreRow
from games.core.engine import Event, Move
from slow_orbit_comet.rules import GAME, View


class CometBoard(Board[View]):
    game = GAME
    folder = "comet"
    pitch = "Take the ice before it melts."
    credit = "Comet was made up for these tests."

    def draw(self, scene: Scene[View]) -> Context:
        return {"ice": scene.view.ice, "bet": scene.view.bet}

    def prompt(self, view: View) -> str:
        return "Take ice, or rest."

    def offer(self, view: View, move: Move) -> Offer:
        match move.split():
            case ["take", lumps]:
                return Offer(f"Take {lumps} ice", [("comet", f"lumps-{lumps}")])
            case ["bet", seat]:
                return Offer(f"Bet on seat {seat}", [("purse", f"seat-{seat}")])
        return Offer("Rest")

    def choices(self, view: View) -> Mapping[str, str]:
        return {"lumps-1": "One lump", "lumps-2": "Two lumps"}

    def explain(self, view: View, taps: Sequence[str]) -> str:
        return self.game.why_not(view, "take 1") if taps[-1] == "comet" else ""

    def describe(self, event: Event, names: Sequence[str]) -> str:
        assert event.seat is not None
        name = names[event.seat]
        match event.kind:
            case "take":
                return f"{name} takes {event.facts['lumps']} ice."
            case "bet":
                return f"{name} bets on {names[event.facts['on']]}."
        return f"{name} rests, and {event.facts['melted']} ice melts."

    def score_sheet(self, view: View) -> list[ScoreRow]:
        return [ScoreRow("Ice", view.hauls)]

    def lessons(self, scene: Scene[View]) -> list[Lesson]:
        return [Lesson("ice", "Ice", "Whoever takes the most ice wins.")]


BOARD = CometBoard()
