from games.core.board import Board, Lesson, Offer, ScoreRow
from tests.comet.game import Comet, View


class CometBoard(Board[View]):
    game = Comet()
    folder = "comet"
    pitch = "Take the ice before it melts."
    credit = "Comet was made up for these tests."

    def draw(self, scene):
        return {"ice": scene.view.ice, "bet": scene.view.bet}

    def prompt(self, view):
        return "Take ice, or rest."

    def offer(self, view, move):
        match move.split():
            case ["take", lumps]:
                return Offer(f"Take {lumps} ice", [("comet", f"lumps-{lumps}")])
            case ["bet", seat]:
                return Offer(f"Bet on seat {seat}", [("purse", f"seat-{seat}")])
        return Offer("Rest")

    def choices(self, view):
        return {"lumps-1": "One lump", "lumps-2": "Two lumps"}

    def explain(self, view, taps):
        return self.game.why_not(view, "take 1") if taps[-1] == "comet" else ""

    def describe(self, event, names):
        name = names[event.seat]
        match event.kind:
            case "take":
                return f"{name} takes {event.facts['lumps']} ice."
            case "bet":
                return f"{name} bets on {names[event.facts['on']]}."
        return f"{name} rests, and {event.facts['melted']} ice melts."

    def score_sheet(self, view):
        return [ScoreRow("Ice", view.hauls)]

    def lessons(self, scene):
        return [Lesson("ice", "Ice", "Whoever takes the most ice wins.")]


BOARD = CometBoard()
