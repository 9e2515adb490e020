"""Comet as the table page draws and words it."""

from collections.abc import Mapping, Sequence

from games.core.board import Board, Context, Lesson, Scene, ScoreRow, Taps
from games.core.engine import Event, Move
from games.core.regions import Region
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, ngettext, pgettext
from slow_orbit_comet.rules import GAME, View


class CometBoard(Board[View]):
    game = GAME
    folder = "comet"
    pitch = gettext_noop("Take the ice before it melts.")
    credit = gettext_noop("Comet was made up for these tests.")

    def draw(self, scene: Scene[View]) -> Context:
        bet = None if scene.view.bet is None else scene.names[scene.view.bet]
        return {
            "comet": Region("comet", "comet/parts.jinja:comet", ice=scene.view.ice),
            "purse": Region("purse", "comet/parts.jinja:purse", bet=bet),
            "names": scene.names,
        }

    def prompt(self, view: View) -> str:
        return _("Take ice, or rest.")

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
                return _("Take %(count)s ice") % {"count": lumps}
            case ["bet", seat]:
                return _("Bet on %(name)s") % {"name": names[int(seat)]}
        return pgettext("a move in Comet", "Rest")

    def choices(self, view: View) -> Mapping[str, str]:
        return {"lumps-1": _("One lump"), "lumps-2": _("Two lumps")}

    def explain(self, view: View, taps: Sequence[str]) -> str:
        return self.game.why_not(view, "take 1") if taps[-1] == "comet" else ""

    def describe(self, event: Event, names: Sequence[str]) -> str:
        assert event.seat is not None
        name = names[event.seat]
        match event.kind:
            case "take":
                return _("%(name)s takes %(count)d ice.") % {"name": name, "count": event.facts["lumps"]}
            case "bet":
                return _("%(name)s bets on %(other)s.") % {"name": name, "other": names[event.facts["on"]]}
        melted = event.facts["melted"]
        # English has one form here, but other languages have more.
        return ngettext(
            "%(name)s rests, and %(count)d ice melts.", "%(name)s rests, and %(count)d ice melts.", melted
        ) % {"name": name, "count": melted}

    def score_sheet(self, view: View) -> list[ScoreRow]:
        return [ScoreRow(_("Ice"), view.hauls)]

    def lessons(self, scene: Scene[View]) -> list[Lesson]:
        return [Lesson("ice", _("Ice"), _("Whoever takes the most ice wins."))]


BOARD = CometBoard()
