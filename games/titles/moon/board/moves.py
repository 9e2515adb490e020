"""What is asked of a seat, and each move as taps and as words.

A pair is tapped as `pair-N`, a space as `space-NAME`, and any other place on the sheet as its `Design` says.
What the hand offers instead of pairs is tapped as its move, hyphenated.
"""

from collections.abc import Sequence

from games.core.board import Taps
from games.core.engine import Move
from games.core.wording import gettext as _
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules import claims, moves, rounds, steps, zones
from games.titles.moon.rules.adventure import Adventure, ChooseTarget
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, LEVELS, action_word
from games.titles.moon.rules.state import Draft, Public
from games.titles.moon.rules.view import View


def prompt(view: View) -> str:
    assert view.seat is not None
    assert view.draft is not None
    if own := DESIGNS[view.public.adventure].prompt(view.public, view.draft):
        return own
    if view.draft.verb == "write" and "error" in (legal := moves.answers(view.public, view.draft)):
        if len(legal) > 1:
            return _("No pair fits. Mark a system error, or spend a wild.")
        return _("No pair fits. Mark a system error.")
    return rounds.prompt(view.public, view.seat, view.draft)


def choices(view: View) -> dict[str, str]:
    return {"skip": _("Skip this action")}


def taps(view: View, move: Move) -> Taps:
    assert view.draft is not None
    design = DESIGNS[view.public.adventure]
    if own := design.taps(view.public, view.draft, move):
        return own
    verb, _space, name = move.partition(" ")
    match verb:
        case "write":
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
    public, seat, draft = view.public, view.seat, view.draft
    assert seat is not None
    assert draft is not None
    adventure, design = ADVENTURES[public.adventure], DESIGNS[public.adventure]
    if own := design.label(public, draft, move):
        return own
    verb, _space, name = move.partition(" ")
    match verb:
        case "write":
            return _write_label(public, move)
        case "x":
            return _("Write an X in space %(space)s") % {"space": design.space_name(name)}
        case "wild":
            return _("Spend a wild to use the %(action)s action") % {"action": action_word(name)}
        case "give" | "withhold":
            return _gift_label(public, verb, int(name), is_only_card=draft.gift is not None)
        case "claim":
            worth = claims.mission_worth(public, draft.sheet, name)
            places = {"mission": name[0], "pay": design.mission_pay(worth)}
            if len(draft.sheet.missions) == 2:
                return _("Claim mission %(mission)s for %(pay)s, and end the game") % places
            return _("Claim mission %(mission)s for %(pay)s") % places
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
            return _("Cross out %(reward)s") % {"reward": design.reward_name(name)}
    return design.targets[verb].label(target_names(adventure, verb).index(name))


def _write_label(public: Public, move: Move) -> str:
    adventure = ADVENTURES[public.adventure]
    pair, space = moves.read_write_move(adventure, move)
    name = DESIGNS[public.adventure].space_name(adventure.spaces[space])
    places = {"number": pair.number, "action": action_word(pair.action), "space": name}
    if pair.spare is None:
        return _("Write %(number)d (%(action)s) in space %(space)s") % places
    places["card"] = pair.spare + 1
    return _("Write %(number)d (%(action)s) in space %(space)s, leaving card %(card)d for ASTRA") % places


def _gift_label(public: Public, verb: str, card: int, *, is_only_card: bool) -> str:
    action = CARDS[public.showing[card - 1]].action
    places = {"card": card, "action": action_word(action), "worth": LEVELS[public.level].worths[action]}
    if verb == "withhold":
        if is_only_card:
            return _("Spend a solo bonus to remove the %(action)s card") % places
        return _("Spend a solo bonus to remove card %(card)d, %(action)s") % places
    if is_only_card:
        return _("Give ASTRA the %(action)s card (+%(worth)d)") % places
    return _("Give ASTRA card %(card)d, %(action)s (+%(worth)d)") % places


def target_names(adventure: Adventure, verb: str) -> Sequence[str]:
    question = adventure.questions[verb]
    assert isinstance(question, ChooseTarget)
    return question.names
