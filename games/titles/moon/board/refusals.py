"""Why a tap leads to no move."""

from collections.abc import Sequence

from games.core.wording import gettext as _
from games.titles.moon.board.moves import prompt, target_names
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules import moves, refusals
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import action_word
from games.titles.moon.rules.state import Draft, Public
from games.titles.moon.rules.view import View


def explain(view: View, taps: Sequence[str]) -> str:
    public, draft = view.public, view.draft
    if draft is None or not taps:
        return ""
    if draft.done:
        return refusals.why_not(view, "")
    if reason := DESIGNS[public.adventure].explain(public, draft, taps):
        return reason
    if draft.verb == "write":
        return _while_writing(view, draft, taps)
    if reason := _about_target(public, draft, taps[-1]):
        return reason
    if not draft.decisions and public.phase != "claim":
        return _("Your move is complete. Confirm it, or undo it to change it.")
    return _("That is not a choice now. %(prompt)s") % {"prompt": prompt(view)}


def _while_writing(view: View, draft: Draft, taps: Sequence[str]) -> str:
    public, key = view.public, taps[-1]
    adventure, design = ADVENTURES[public.adventure], DESIGNS[public.adventure]
    pairs = {f"pair-{number}": pair for number, pair in enumerate(moves.pairs_for(public, draft))}
    if taps[0] == "wild" and len(taps) > 1:
        if key.startswith("wild-"):
            return _("With that action, none of the numbers fits your sheet.")
        return _("Choose the wild's action first, or tap the wild again to keep it.")
    if pair := pairs.get(key):
        if moves.fitting_spaces(adventure, adventure.windows(draft.sheet), pair):
            return ""
        return _("The %(action)s %(number)d fits nowhere on your sheet.") % {
            "action": action_word(pair.action),
            "number": pair.number,
        }
    name, pair = key.removeprefix("space-"), pairs.get(taps[0])
    space = adventure.spaces.index(name) if key != name and name in adventure.spaces else None
    if space is not None and pair:
        return refusals.why_not_there(public, draft, pair, space, design.space_name(name))
    if space is not None and (
        reason := refusals.why_unavailable(public, draft, space, design.space_name(name))
    ):
        return reason
    if "error" in moves.answers(public, draft):
        return prompt(view)
    if space is None:
        return _("Write a number in a space first. Its action comes after that.")
    return _("Pick a pair first, and the spaces where it fits light up.")


def _about_target(public: Public, draft: Draft, key: str) -> str:
    """The reason, if the tap is on the kind of place that the question asks for."""
    adventure, design = ADVENTURES[public.adventure], DESIGNS[public.adventure]
    if draft.verb == "x":
        for space, name in enumerate(adventure.spaces):
            if key == f"space-{name}":
                return refusals.why_unavailable(public, draft, space, design.space_name(name))
    elif draft.verb == "cross":
        for reward, status in draft.sheet.rewards.items():
            if key == design.reward_tap.format(reward):
                return (
                    _("You have won that bonus already.")
                    if status == "first"
                    else _("That bonus is crossed out already.")
                )
    elif targets := design.targets.get(draft.verb):
        for number, name in enumerate(target_names(adventure, draft.verb)):
            if f"{targets.kind}-{name}" in (key, design.inside.get(key)):
                return targets.why_not(draft, number)
    return ""
