"""Events, and the notes of a move, in words. An adventure's own are worded by its `Design`.

A move is told as a list of clauses, one for each note. Each is a message of its own, with no subject.
"""

from collections.abc import Sequence

from games.core.engine import Event
from games.core.wording import gettext as _
from games.core.wording import listed
from games.titles.moon.board import english_events
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import action_word
from games.titles.moon.rules.state import Note, is_astras


def describe(event: Event, names: Sequence[str]) -> str:
    event = english_events.upgrade(event)
    name, facts = "" if event.seat is None else names[event.seat], event.facts
    design = DESIGNS[facts["adventure"]]
    match event.kind:
        case "reveal":
            places = {
                "round": facts["round"],
                "name": "ASTRA" if is_astras(facts["notes"]) else name,
                "clauses": _clauses(facts["adventure"], facts["notes"]),
            }
            # Translators: The clauses are a list of messages such as "spends a wild".
            return _("Round %(round)d: %(name)s %(clauses)s.") % places
        case "crossed":
            return _("The others cross out %(reward)s.") % {"reward": design.reward_name(facts["key"])}
        case "effect" if facts["lowers"]:
            return (
                _("ASTRA's effect card %(letter)s comes up: mission %(letter)s now pays its later reward.")
                % facts
            )
        case "effect":
            return _("ASTRA's effect card %(letter)s comes up.") % facts
    return design.describe(event, name)


def own_move(adventure: str, notes: Sequence[Note], *, confirmed: bool) -> str:
    """The reader's move that is not revealed yet."""
    sentence = _("Your confirmed move %(clauses)s.") if confirmed else _("Your move %(clauses)s.")
    if is_astras(notes):
        sentence = _("ASTRA %(clauses)s.")
    return sentence % {"clauses": _clauses(adventure, [*map(english_events.upgrade_note, notes)])}


def _clauses(adventure: str, notes: Sequence[Note]) -> str:
    return listed(DESIGNS[adventure].clause(note) or _common_clause(adventure, note) for note in notes)


def _common_clause(adventure: str, note: Note) -> str:
    design, places = DESIGNS[adventure], {**note}
    for fact, word in (("action", action_word), ("space", design.space_name), ("reward", design.reward_name)):
        if fact in note:
            places[fact] = word(note[fact])
    match note["kind"]:
        case "write":
            return _("writes %(number)d (%(action)s) in space %(space)s") % places
        case "x":
            return _("writes an X in space %(space)s") % places
        case "wild":
            return _("spends a wild")
        case "error":
            return _("cannot write and marks a system error")
        case "tally":
            places["action"] = action_word(note["track"])
            return _("marks %(action)s %(count)d of %(size)d") % places
        case "first":
            return _("takes %(reward)s") % places
        case "later":
            return _("comes too late for %(reward)s and gets %(value)d") % places
        case "cross":
            return _("crosses out %(reward)s") % places
        case "claim":
            return _("claims mission %(mission)s (%(text)s) for %(pay)s") % {
                "mission": note["mission"][0],
                "text": _(ADVENTURES[adventure].missions[note["mission"]].text),
                "pay": design.mission_pay(note["count"]),
            }
        case "give":
            return _("gives ASTRA the %(action)s card") % places
        case "withhold":
            return _("spends a solo bonus to remove the %(action)s card") % places
    raise ValueError(f"Adventure {adventure} has no words for the note {note['kind']!r}.")
