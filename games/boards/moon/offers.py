"""Moves as words and as taps.

A pair is tapped as `pair-N` and a space as `space-NAME`. Any other target is its move, hyphenated.
"""

from collections.abc import Sequence

from games.boards.board import Offer
from games.boards.moon.log import counted
from games.boards.moon.sheets import DESIGNS
from games.engine import Move
from games.moon import refusals, turn, zones
from games.moon.adventures import ADVENTURES
from games.moon.components import CARDS, LEVELS
from games.moon.state import Draft, Public
from games.moon.view import View


def tap_key(move: Move) -> str:
    return move.replace(" ", "-")


def prompt(view: View) -> str:
    assert view.draft is not None
    if view.draft.steps and view.draft.steps[-1].verb == "write":
        moves = turn.legal_moves(view.public, view.draft)
        if "error" in moves:
            return "No pair fits. Mark a system error" + (", or spend a wild." if len(moves) > 1 else ".")
    return refusals.asked(view.public, view.draft)


def offer(view: View, move: Move) -> Offer:
    public, draft = view.public, view.draft
    assert draft is not None
    adventure = ADVENTURES[public.adventure]
    verb, _, name = move.partition(" ")
    match verb:
        case "write":
            return _write(public, draft, move)
        case "x":
            return Offer(f"Write an X in space {name}", [(f"space-{name}",)], "X")
        case "wild":
            return Offer(f"Spend a wild to use the {name} action", [("wild", tap_key(move))])
        case "give" | "withhold":
            return _gift(public, draft, int(name) - 1, withheld=verb == "withhold")
        case "claim":
            reward = counted(turn.mission_reward(public, name), adventure.mission_unit)
            ending = ", and end the game" if len(draft.sheet.missions) == 2 else ""
            return Offer(f"Claim mission {name[0]} for {reward}{ending}")
        case "error":
            return Offer("Mark a system error")
        case "skip":
            return Offer("Skip this action", [("skip",)])
        case "confirm":
            declining = public.phase == "claim" and turn.claimable(public, draft.sheet)
            return Offer("Leave it for later" if declining else "Confirm")
        case "shift":
            label = f"Write it as {name}"
        case "cross":
            label = f"Cross out {next(reward.label for reward in adventure.rewards if reward.key == name)}"
        case _:
            label = DESIGNS[public.adventure].labels[verb](adventure.tasks[verb].names.index(name))
    return Offer(label, [(tap_key(move),)])


def _write(public: Public, draft: Draft, move: Move) -> Offer:
    adventure = ADVENTURES[public.adventure]
    pair, space = turn.read_write_move(adventure, move)
    name, preview = adventure.spaces[space], str(pair.number)
    if len(numbers := turn.numbers_of(adventure, pair)) > 1:
        fitting = zones.overlap(numbers, turn.windows(adventure, draft.sheet)[space])
        nearest = min(fitting, key=lambda number: abs(number - pair.number))
        preview = f"{nearest}±" if len(fitting) > 1 else str(nearest)
    leaving = "" if pair.spare is None else f", leaving card {pair.spare + 1} for ASTRA"
    paths = [
        (f"pair-{number}", f"space-{name}")
        for number, offered in enumerate(turn.pairs_for(public, draft))
        if offered == pair
    ]
    return Offer(f"Write {pair.number} ({pair.action}) in space {name}{leaving}", paths, preview)


def _gift(public: Public, draft: Draft, place: int, *, withheld: bool) -> Offer:
    card = CARDS[public.showing[place]]
    which = f"the {card.action} card" if draft.gift is not None else f"card {place + 1}, {card.action}"
    if withheld:
        return Offer(f"Spend a solo bonus to remove {which}")
    return Offer(f"Give ASTRA {which} (+{LEVELS[public.level].worths[card.action]})")


def explain(view: View, taps: Sequence[str]) -> str:
    public, draft = view.public, view.draft
    if draft is None or draft.done or not taps:
        return ""
    if not draft.steps or draft.steps[-1].verb != "write":
        return refusals.why_not(view, taps[-1].replace("space-", "x ") if draft.steps else "")
    adventure = ADVENTURES[public.adventure]
    pairs = {f"pair-{number}": pair for number, pair in enumerate(turn.pairs_for(public, draft))}
    if pair := pairs.get(taps[-1]):
        return f"The {pair.action} {pair.number} fits nowhere on your sheet."
    if (name := taps[-1].removeprefix("space-")) not in adventure.spaces:
        return ""
    if pair := pairs.get(taps[0]):
        return refusals.why_not_there(public, draft, pair, adventure.spaces.index(name))
    return "Pick a pair first, and the spaces where it fits light up."
