"""What is asked of a seat, and each move as words and as taps."""

from games.core.board import Offer
from games.core.engine import Move
from games.core.wording import counted
from games.titles.moon.board.places import as_printed
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.board.taps import tap_key
from games.titles.moon.rules import claims, moves, rounds, steps, zones
from games.titles.moon.rules.adventure import Adventure, ChooseTarget
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, LEVELS
from games.titles.moon.rules.state import Draft, Public
from games.titles.moon.rules.view import View


def prompt(view: View) -> str:
    assert view.seat is not None
    assert view.draft is not None
    if view.draft.decisions and view.draft.decisions[-1].verb == "write":
        legal = moves.answers(view.public, view.draft)
        if "error" in legal:
            return "No pair fits. Mark a system error" + (", or spend a wild." if len(legal) > 1 else ".")
    return rounds.prompt(view.public, view.seat, view.draft)


def offer(view: View, move: Move) -> Offer:
    public, draft = view.public, view.draft
    assert draft is not None
    adventure = ADVENTURES[public.adventure]
    verb, _, name = move.partition(" ")
    match verb:
        case "write":
            return _write(public, draft, move)
        case "x":
            return Offer(f"Write an X in space {as_printed(name)}", [(f"space-{name}",)], "X")
        case "wild":
            return Offer(f"Spend a wild to use the {name} action", [("wild", tap_key(move))])
        case "give" | "withhold":
            return _gift(public, draft, int(name) - 1, withheld=verb == "withhold")
        case "claim":
            reward = counted(claims.mission_reward(public, name), adventure.mission_unit)
            ending = ", and end the game" if len(draft.sheet.missions) == 2 else ""
            return Offer(f"Claim mission {name[0]} for {reward}{ending}")
        case "error":
            return Offer("Mark a system error")
        case "skip":
            return Offer("Skip this action", [("skip",)])
        case "confirm":
            declining = public.phase == "claim" and claims.claimable(public, view.seat or 0, draft.sheet)
            postponing = declining and not steps.is_last_claim(public, draft)
            return Offer("Leave it for later" if postponing else "Confirm")
        case "shift":
            label = f"Write it as {name}"
        case "cross":
            label = f"Cross out {next(reward.label for reward in adventure.rewards if reward.key == name)}"
        case _:
            label = DESIGNS[public.adventure].labels[verb](_target(adventure, verb, name))
    return Offer(as_printed(label), [(tap_key(move),)])


def _write(public: Public, draft: Draft, move: Move) -> Offer:
    adventure = ADVENTURES[public.adventure]
    pair, space = moves.read_write_move(adventure, move)
    name, preview = adventure.spaces[space], str(pair.number)
    if len(numbers := moves.numbers_of(adventure, pair)) > 1:
        fitting = zones.overlap(numbers, moves.windows(adventure, draft.sheet)[space])
        nearest = min(fitting, key=lambda number: abs(number - pair.number))
        preview = f"{nearest}±" if len(fitting) > 1 else str(nearest)
    leaving = "" if pair.spare is None else f", leaving card {pair.spare + 1} for ASTRA"
    paths = [
        (f"pair-{number}", f"space-{name}")
        for number, offered in enumerate(moves.pairs_for(public, draft))
        if offered == pair
    ]
    return Offer(f"Write {pair.number} ({pair.action}) in space {as_printed(name)}{leaving}", paths, preview)


def _gift(public: Public, draft: Draft, place: int, *, withheld: bool) -> Offer:
    card = CARDS[public.showing[place]]
    which = f"the {card.action} card" if draft.gift is not None else f"card {place + 1}, {card.action}"
    if withheld:
        return Offer(f"Spend a solo bonus to remove {which}")
    return Offer(f"Give ASTRA {which} (+{LEVELS[public.level].worths[card.action]})")


def _target(adventure: Adventure, verb: str, name: str) -> int:
    question = adventure.questions[verb]
    assert isinstance(question, ChooseTarget)
    return question.names.index(name)
