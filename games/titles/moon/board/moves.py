"""What is asked of a seat, and each move as taps and as words.

A pair is tapped as `pair-N`, a space as `space-NAME`, and any other place on the sheet as its `Design` says.
What the hand offers instead of pairs is tapped as its move, hyphenated.
"""

from collections.abc import Sequence

from games.core.board import Taps
from games.core.engine import Move
from games.core.wording import counted
from games.core.wording import gettext as _
from games.titles.moon.board.places import as_printed
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules import claims, moves, rounds, steps, zones
from games.titles.moon.rules.adventure import Adventure, ChooseTarget
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, LEVELS
from games.titles.moon.rules.state import Draft, Public
from games.titles.moon.rules.view import View


def prompt(view: View) -> str:
    assert view.seat is not None
    assert view.draft is not None
    if view.draft.verb == "write" and "error" in (legal := moves.answers(view.public, view.draft)):
        if len(legal) > 1:
            return _("No pair fits. Mark a system error, or spend a wild.")
        return _("No pair fits. Mark a system error.")
    return rounds.prompt(view.public, view.seat, view.draft)


def choices(view: View) -> dict[str, str]:
    return {"skip": _("Skip this action")}


def taps(view: View, move: Move) -> Taps:
    design = DESIGNS[view.public.adventure]
    verb, _space, name = move.partition(" ")
    match verb:
        case "write":
            assert view.draft is not None
            return _write_taps(view.public, view.draft, move)
        case "x":
            return Taps([(f"space-{name}",)], "X")
        case "wild":
            return Taps([("wild", f"wild-{name}")])
        case "cross":
            return Taps([(design.reward_tap.format(name),)])
        case "confirm" | "error":
            return Taps()
    if targets := design.targets.get(verb):
        return Taps([(f"{targets.kind}-{name}",)])
    return Taps([(move.replace(" ", "-"),)])


def _write_taps(public: Public, draft: Draft, move: Move) -> Taps:
    adventure = ADVENTURES[public.adventure]
    pair, space = moves.read_write_move(adventure, move)
    preview = str(pair.number)
    if len(numbers := moves.numbers_of(adventure, pair)) > 1:
        around = [zone for zone in adventure.zones(draft.sheet) if space in zone]
        fitting = zones.overlap(numbers, zones.windows(around, draft.sheet.spaces)[space])
        nearest = min(max(pair.number, fitting[0]), fitting[-1])
        preview = f"{nearest}±" if len(fitting) > 1 else str(nearest)
    offered = enumerate(moves.pairs_for(public, draft))
    key = f"space-{adventure.spaces[space]}"
    return Taps([(f"pair-{number}", key) for number, each in offered if each == pair], preview)


def label(view: View, move: Move, names: Sequence[str]) -> str:
    return as_printed(_label(view, move))


def _label(view: View, move: Move) -> str:
    public, seat, draft = view.public, view.seat, view.draft
    assert seat is not None
    assert draft is not None
    adventure = ADVENTURES[public.adventure]
    verb, _space, name = move.partition(" ")
    match verb:
        case "write":
            pair, space = moves.read_write_move(adventure, move)
            leaving = "" if pair.spare is None else f", leaving card {pair.spare + 1} for ASTRA"
            return f"Write {pair.number} ({pair.action}) in space {adventure.spaces[space]}{leaving}"
        case "x":
            return _("Write an X in space %(space)s") % {"space": name}
        case "wild":
            return f"Spend a wild to use the {name} action"
        case "give" | "withhold":
            card = CARDS[public.showing[int(name) - 1]]
            which = f"the {card.action} card" if draft.gift is not None else f"card {name}, {card.action}"
            if verb == "withhold":
                return f"Spend a solo bonus to remove {which}"
            return f"Give ASTRA {which} (+{LEVELS[public.level].worths[card.action]})"
        case "claim":
            reward = counted(claims.mission_reward(public, name), adventure.mission_unit)
            ending = ", and end the game" if len(draft.sheet.missions) == 2 else ""
            return f"Claim mission {name[0]} for {reward}{ending}"
        case "error":
            return _("Mark a system error")
        case "skip":
            return choices(view)["skip"]
        case "confirm":
            declining = public.phase == "claim" and claims.claimable(public, seat, draft.sheet)
            postponing = declining and not steps.is_last_claim(public, draft)
            return _("Leave it for later") if postponing else _("Confirm")
        case "shift":
            return _("Write it as %(number)s") % {"number": name}
        case "cross":
            return f"Cross out {adventure.reward(name).label}"
    return DESIGNS[public.adventure].targets[verb].label(target_names(adventure, verb).index(name))


def target_names(adventure: Adventure, verb: str) -> Sequence[str]:
    question = adventure.questions[verb]
    assert isinstance(question, ChooseTarget)
    return question.names
