"""Why a move is not legal, in the player's terms."""

from games.core.engine import Move, SeatNumber
from games.core.wording import gettext as _
from games.titles.moon.rules import claims, moves, rounds
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import action_word
from games.titles.moon.rules.state import Draft, Pair, Public
from games.titles.moon.rules.view import View


def why_not(view: View, move: Move) -> str:
    public, draft = view.public, view.draft
    if public.phase == "over":
        return _("The game is over.")
    if view.seat is None or draft is None or draft.done:
        return _("You have nothing to decide until the others are done.")
    adventure = ADVENTURES[public.adventure]
    if reason := adventure.why_not(public, draft, move):
        return reason
    choosing, asked = draft.verb == "write", rounds.prompt(public, view.seat, draft)
    match move.split():
        case ["write", _number, _action, name, *_leaving] if choosing and name in adventure.spaces:
            space = adventure.spaces.index(name)
            for pair in moves.pairs_for(public, draft):
                if moves.write_move(adventure, pair, space) == move:
                    return why_not_there(public, draft, pair, space, name)
            return _("That pair is not on offer this round.")
        case ["error"] if choosing:
            return _("One of the pairs fits, so you must write it.")
        case ["wild", _action] if choosing and draft.wild:
            return _("You can spend only one wild a round.")
        case ["wild", _action] if choosing and not moves.wilds_left(adventure, draft.sheet):
            return _("You have no wild to spend.")
        case ["x", name] if name in adventure.spaces:
            if reason := why_unavailable(public, draft, adventure.spaces.index(name), name):
                return reason
        case ["claim", key] if key in public.missions:
            return why_not_claim(rounds.preview(public, view.seat, draft), view.seat, key)
        case ["skip"] if draft.decisions:
            return _("This step cannot be skipped. %(prompt)s") % {"prompt": asked}
        case ["confirm"]:
            return _("Your move is not finished. %(prompt)s") % {"prompt": asked}
    return _("That is not possible now. %(prompt)s") % {"prompt": asked}


def why_unavailable(public: Public, draft: Draft, space: int, name: str) -> str:
    """Why nothing can be written in the space, if so."""
    adventure = ADVENTURES[public.adventure]
    if draft.sheet.spaces[space] is not None:
        return _("Space %(space)s is filled already.") % {"space": name}
    return "" if space in adventure.accessible(draft.sheet) else adventure.why_closed(draft.sheet, space)


def why_not_there(public: Public, draft: Draft, pair: Pair, space: int, name: str) -> str:
    """`name` is what the reader calls the space: the sheet may print it otherwise than a move does."""
    adventure = ADVENTURES[public.adventure]
    window = adventure.windows(draft.sheet)[space]
    if reason := why_unavailable(public, draft, space, name):
        return reason
    if space not in adventure.spaces_for(pair.action):
        return _("Space %(space)s does not take a number with the %(action)s symbol.") % {
            "space": name,
            "action": action_word(pair.action),
        }
    if not window:
        return _("Numbers must rise, and none is left for space %(space)s. Only an X can fill it.") % {
            "space": name
        }
    if pair.number < window.start:
        return _("Numbers must rise, so space %(space)s needs more than %(number)d.") % {
            "space": name,
            "number": window.start - 1,
        }
    return _("Numbers must rise, so space %(space)s needs less than %(number)d.") % {
        "space": name,
        "number": window.stop,
    }


def why_not_claim(public: Public, seat: SeatNumber, key: str) -> str:
    adventure = ADVENTURES[public.adventure]
    progress, goal = claims.progress(public, seat, key), adventure.missions[key].goal
    if key in adventure.seating.sides(public, seat)[0].missions:
        return _("You have claimed this mission already.")
    if progress >= goal:
        return _("Missions are claimed at the end of the round, once everyone has written.")
    return _("You have %(progress)d of the %(goal)d that this mission needs.") % {
        "progress": progress,
        "goal": goal,
    }
