"""Comet as the table page draws and words it."""

from collections.abc import Mapping, Sequence

from games.core.board import Board, Context, Lesson, Scene, ScoreRow, Taps
from games.core.engine import Event, Move
from games.core.regions import Region
from slow_orbit_comet.rules import GAME, View


class CometBoard(Board[View]):
    game = GAME
    folder = "comet"
    pitch = "Take the ice before it melts."
    credit = "Comet was made up for these tests."

    def draw(self, scene: Scene[View]) -> Context:
        bet = None if scene.view.bet is None else scene.names[scene.view.bet]
        return {
            "comet": Region("comet", "comet/parts.jinja:comet", ice=scene.view.ice),
            "purse": Region("purse", "comet/parts.jinja:purse", bet=bet),
            "names": scene.names,
        }

    def prompt(self, view: View) -> str:
        return "Take ice, or rest."

    def taps(self, view: View, move: Move) -> Taps:
        match move.split():
            case ["take", lumps]:
                return Taps([("comet", f"lumps-{lumps}")])
            case ["bet", seat]:
                return Taps([("purse", f"seat-{seat}")])
        return Taps()

    def label(self, view: View, move: Move, names: Sequence[str]) -> str:
        match move.split():
            case ["take", lumps]:
                return f"Take {lumps} ice"
            case ["bet", seat]:
                return f"Bet on {names[int(seat)]}"
        return "Rest"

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
