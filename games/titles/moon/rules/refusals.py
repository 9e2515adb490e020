"""Why a move is not legal, in the player's terms."""

from games.core.engine import Move, SeatNumber
from games.titles.moon.rules import claims, moves, rounds
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.state import Draft, Pair, Public
from games.titles.moon.rules.view import View


def why_not(view: View, move: Move) -> str:
    public, draft = view.public, view.draft
    if public.phase == "over":
        return "The game is over."
    if view.seat is None or draft is None or draft.done:
        return "You have nothing to decide until the others are done."
    adventure = ADVENTURES[public.adventure]
    choosing, asked = draft.verb == "write", rounds.prompt(public, view.seat, draft)
    match move.split():
        case ["write", _, _, name, *_] if choosing and name in adventure.spaces:
            space = adventure.spaces.index(name)
            for pair in moves.pairs_for(public, draft):
                if moves.write_move(adventure, pair, space) == move:
                    return why_not_there(public, draft, pair, space)
            return "That pair is not on offer this round."
        case ["error"] if choosing:
            return "One of the pairs fits, so you must write it."
        case ["wild", _] if choosing and draft.wild:
            return "You can spend only one wild a round."
        case ["wild", _] if choosing and not moves.wilds_left(adventure, draft.sheet):
            return "You have no wild to spend."
        case ["x", name] if name in adventure.spaces and draft.sheet.full([adventure.spaces.index(name)]):
            return f"Space {name} is filled already."
        case ["claim", key] if key in public.missions:
            return why_not_claim(rounds.preview(public, view.seat, draft), view.seat, key)
        case ["skip"] if draft.decisions:
            return f"This step cannot be skipped. {asked}"
        case ["confirm"]:
            return f"Your move is not finished. {asked}"
    return f"That is not possible now. {asked}"


def why_not_there(public: Public, draft: Draft, pair: Pair, space: int) -> str:
    adventure = ADVENTURES[public.adventure]
    name, window = adventure.spaces[space], moves.windows(adventure, draft.sheet)[space]
    if draft.sheet.spaces[space] is not None:
        return f"Space {name} is filled already."
    if space not in adventure.spaces_for(pair.action):
        return f"Space {name} does not take a number with the {pair.action} symbol."
    if not window:
        return f"Numbers must rise, and none is left for space {name}. Only an X can fill it."
    if pair.number < window.start:
        return f"Numbers must rise, so space {name} needs more than {window.start - 1}."
    return f"Numbers must rise, so space {name} needs less than {window.stop}."


def why_not_claim(public: Public, seat: SeatNumber, key: str) -> str:
    adventure = ADVENTURES[public.adventure]
    progress, goal = claims.progress(public, seat, key), adventure.missions[key].goal
    if key in adventure.seating.sides(public, seat)[0].missions:
        return "You have claimed this mission already."
    if progress >= goal:
        return "Missions are claimed at the end of the round, once everyone has written."
    return f"You have {progress} of the {goal} that this mission needs."
