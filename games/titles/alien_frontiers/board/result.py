"""Where the scores come from, and what ended and decided the game."""

from collections.abc import Sequence

from games.core.board import ScoreRow
from games.core.wording import gettext as _
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.scoring import score, standing
from games.titles.alien_frontiers.rules.view import View


def score_sheet(view: View) -> list[ScoreRow]:
    scores = [score(view, seat) for seat in range(len(view.players))]
    labels = (_("Colonies"), _("Territories controlled"), _("Positron Field"), _("Alien City and Monument"))
    rows = [*map(ScoreRow, labels, zip(*scores, strict=True))]
    if len({*map(sum, scores)}) == len(scores):
        return rows
    # In brackets, or they would be read as points.
    labels_of_ties = (
        _("First tie-break: tech cards"),
        _("Second tie-break: ore"),
        _("Third tie-break: fuel"),
    )
    counts = [[f"({count})" for count in _tie_breaks(view, seat)] for seat in range(len(scores))]
    return [*rows, *map(ScoreRow, labels_of_ties, zip(*counts, strict=True))]


def ending(view: View, names: Sequence[str]) -> str:
    if view.player.colonies_left:
        cause = _("The game stopped after round %(round)d.") % {"round": box.LAST_ROUND}
    else:
        cause = _("%(name)s landed their last colony.") % {"name": names[view.active]}
    return f"{cause} {_tie_break(view, names)}".strip()


def _tie_breaks(view: View, seat: int) -> tuple[int, int, int]:
    player = view.players[seat]
    return len(player.cards), player.ore, player.fuel


def _tie_break(view: View, names: Sequence[str]) -> str:
    scores = standing(view).scores
    leaders = [seat for seat, points in enumerate(scores) if points == max(scores)]
    if len(leaders) == 1:
        return ""
    first, second, *_others = sorted(leaders, key=lambda seat: _tie_breaks(view, seat), reverse=True)
    sentences = (
        _("Level on points, %(name)s wins with more tech cards: %(most)d to %(next)d."),
        _("Level on points and tech cards, %(name)s wins with more ore: %(most)d to %(next)d."),
        _("Level on points, tech cards and ore, %(name)s wins with more fuel: %(most)d to %(next)d."),
    )
    for sentence, most, fewer in zip(
        sentences, _tie_breaks(view, first), _tie_breaks(view, second), strict=True
    ):
        if most != fewer:
            return sentence % {"name": names[first], "most": most, "next": fewer}
    return _("The winners are level on points, tech cards, ore and fuel.")
