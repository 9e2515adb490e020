"""The keys of what can be tapped, the labels of those in the action bar, and why a tap leads nowhere.

A pair is tapped as `pair-N` and a space as `space-NAME`. Any other target is its move, hyphenated.
"""

from collections.abc import Sequence

from games.core.engine import Move
from games.titles.moon.board.places import as_printed
from games.titles.moon.rules import moves, refusals
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.view import View


def tap_key(move: Move) -> str:
    return move.replace(" ", "-")


def choices(view: View) -> dict[str, str]:
    return {"skip": "Skip this action"}


def explain(view: View, taps: Sequence[str]) -> str:
    public, draft = view.public, view.draft
    if draft is None or draft.done or not taps:
        return ""
    if not draft.decisions or draft.decisions[-1].verb != "write":
        return as_printed(refusals.why_not(view, taps[-1].replace("space-", "x ") if draft.decisions else ""))
    adventure = ADVENTURES[public.adventure]
    pairs = {f"pair-{number}": pair for number, pair in enumerate(moves.pairs_for(public, draft))}
    if pair := pairs.get(taps[-1]):
        return f"The {pair.action} {pair.number} fits nowhere on your sheet."
    if (name := taps[-1].removeprefix("space-")) not in adventure.spaces:
        return ""
    if pair := pairs.get(taps[0]):
        return as_printed(refusals.why_not_there(public, draft, pair, adventure.spaces.index(name)))
    return "Pick a pair first, and the spaces where it fits light up."
