"""Why a move is not legal, in the player's terms."""

from games.core.engine import Move
from games.titles.moon.rules import moves, turns
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.state import Draft, Pair, Public
from games.titles.moon.rules.view import View

PROMPTS = {
    "write": "Pick a pair, then a space for its number.",
    "shift": "Choose the number that your astronaut writes.",
    "cross": "An effect card strikes: cross out one bonus that you have not reached.",
    "give": "Decide what becomes of the card that is left for ASTRA.",
}


def is_last_claim(public: Public, draft: Draft) -> bool:
    """Whether the seat knows that no round will follow, as when its own claim has just ended the game."""
    return turns.is_last_round(public) or ADVENTURES[public.adventure].ends_game(draft.sheet)


def asked(public: Public, draft: Draft) -> str:
    """What the seat has to do next."""
    if public.phase == "claim" and moves.claimable(public, draft.sheet):
        if not is_last_claim(public, draft):
            return "You have met a mission. Claim it now, or leave it for a later round."
        if public.claims_by_hand:
            return "This is the last round. Claim your mission now, or it pays nothing."
        return "This is the last round. When you confirm, your other missions are claimed for you."
    if not draft.steps:
        return "Check your move, then confirm it."
    verb = draft.steps[-1].verb
    return PROMPTS.get(verb) or ADVENTURES[public.adventure].tasks[verb].prompt


def why_not(view: View, move: Move) -> str:
    public, draft = view.public, view.draft
    if public.phase == "over":
        return "The game is over."
    if draft is None or draft.done:
        return "You have nothing to decide until the others are done."
    adventure = ADVENTURES[public.adventure]
    choosing = bool(draft.steps) and draft.steps[-1].verb == "write"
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
            return why_not_claim(public, draft, key)
        case ["skip"] if draft.steps:
            return f"This step cannot be skipped. {asked(public, draft)}"
        case ["confirm"]:
            return f"Your move is not finished. {asked(public, draft)}"
    return f"That is not possible now. {asked(public, draft)}"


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


def why_not_claim(public: Public, draft: Draft, key: str) -> str:
    mission = ADVENTURES[public.adventure].missions[key]
    if key in draft.sheet.missions:
        return "You have claimed this mission already."
    if mission.is_met(draft.sheet):
        return "Missions are claimed at the end of the round, once everyone has written."
    return f"You have {mission.progress(draft.sheet)} of the {mission.goal} that this mission needs."
