"""Events as sentences."""

from collections.abc import Sequence

from games.core.engine import Event
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed
from games.titles.planetoria.board.words import repair_amounts
from games.titles.planetoria.rules.card_text import name_of

# %(name)s is the event's seat, %(card)s its card, and %(piece)s that card with its owner and field.
SENTENCES = {
    "place": gettext_noop("%(name)s places %(card)s on %(field)s."),
    "secret": gettext_noop("In secret: that card is %(card)s."),
    "take-back": gettext_noop("%(name)s takes back %(card)s from %(field)s."),
    "turn-up": gettext_noop("%(name)s's card on %(field)s is turned up: %(card)s."),
    "shift": gettext_noop("%(name)s shifts %(card)s from %(origin)s to %(field)s."),
    "land": gettext_noop("%(name)s lands %(card)s from %(origin)s on %(field)s."),
    "launch": gettext_noop("%(name)s launches %(card)s from %(origin)s to %(field)s."),
    "attack": gettext_noop("%(name)s attacks %(piece)s from %(attackers)s, with strength %(strength)s."),
    "repair": gettext_noop("%(name)s repairs %(amounts)s of %(card)s."),
    "modify": gettext_noop("%(piece)s now carries %(modification)s."),
    "arm": gettext_noop("In secret, %(name)s arms %(card)s on %(field)s with threshold %(threshold)s."),
    "use": gettext_noop("%(name)s uses %(card)s."),
    "counter": gettext_noop("%(name)s's counter fires from %(field)s: %(card)s."),
    "pass": gettext_noop("%(name)s fires no counter."),
    "cancel": gettext_noop("%(name)s's action is cancelled."),
    "wreck": gettext_noop("The wreck of %(name)s's %(card)s strikes back."),
    "unharmed": gettext_noop("%(piece)s is unharmed."),
    "shield-holds": gettext_noop("The shield of %(piece)s holds."),
    "shield-breaks": gettext_noop("The shield of %(piece)s breaks."),
    "damage": gettext_noop("%(piece)s loses %(amount)s life, and has %(life)s left."),
    "destroyed": gettext_noop("%(piece)s is destroyed."),
    "landing-closed": gettext_noop("%(name)s's landing zone is closed for good."),
    "jam": gettext_noop("%(piece)s is jammed."),
    "weaken": gettext_noop("%(piece)s is weakened by %(amount)s."),
    "corrode": gettext_noop("%(piece)s is corroded, for %(amount)s life a turn."),
    "corrosion": gettext_noop("Corrosion eats at %(piece)s."),
    "cure": gettext_noop("%(piece)s is rid of its debuffs."),
    "heal": gettext_noop("%(piece)s regains %(amount)s life."),
    "shield": gettext_noop("%(piece)s regains %(amount)s shield."),
    "boost": gettext_noop("%(piece)s has +%(amount)s attack this turn."),
    "fuse": gettext_noop("%(name)s fuses %(card)s on %(field)s."),
    "gain": gettext_noop("%(name)s gains %(amount)s energy."),
    "drain": gettext_noop("%(name)s loses %(amount)s energy."),
    "salvage": gettext_noop("%(name)s returns a ship from the scrapyard to the deck."),
    "scrap": gettext_noop("%(name)s cannot pay for %(card)s on %(field)s, and scraps it."),
    "upkeep": gettext_noop("%(name)s pays %(amount)s energy for upkeep."),
    "end-setup": gettext_noop("%(name)s has set up."),
    "end-turn": gettext_noop("%(name)s ends the turn."),
    "round": gettext_noop("Round %(number)s begins."),
}
FACE_DOWN = {
    "place": gettext_noop("%(name)s places a face-down card on %(field)s."),
    "take-back": gettext_noop("%(name)s takes back a face-down card from %(field)s."),
    "shift": gettext_noop("%(name)s shifts a face-down card from %(origin)s to %(field)s."),
    "land": gettext_noop("%(name)s lands a face-down card from %(origin)s on %(field)s."),
    "attack": gettext_noop(
        "%(name)s attacks %(owner)s's face-down card on %(field)s from %(attackers)s, "
        "with strength %(strength)s."
    ),
    "destroyed": gettext_noop("%(name)s's face-down card on %(field)s is destroyed."),
    "scrap": gettext_noop("%(name)s cannot pay for a face-down card on %(field)s, and scraps it."),
}
PAID = {
    "use": gettext_noop("%(name)s uses %(card)s, for %(cost)s energy."),
    "counter": gettext_noop("%(name)s's counter fires from %(field)s: %(card)s, for %(cost)s energy."),
}
CURED = {
    "jam": gettext_noop("%(name)s removes the jam from %(card)s on %(field)s."),
    "weakness": gettext_noop("%(name)s removes the weakness from %(card)s on %(field)s."),
    "corrosion": gettext_noop("%(name)s removes the corrosion from %(card)s on %(field)s."),
}
TIME_UP = {
    "rounds": gettext_noop("The last round is over."),
    "idle": gettext_noop("Nobody has acted for four turns, so the game ends."),
}


def describe(event: Event, names: Sequence[str]) -> str:
    facts = event.facts
    if facts.get("amount") == 0 and event.kind != "jam":  # The effect changed nothing.
        return ""
    places = {**facts, "card": name_of(facts.get("cards", []))}
    if event.seat is not None:
        places["name"] = names[event.seat]
        places["owner"] = names[1 - event.seat if event.kind == "attack" else event.seat]
    if "field" in facts:
        is_home = facts["field"] in ("M", "P")
        words = _("%(owner)s's %(card)s") if is_home else _("%(owner)s's %(card)s on %(field)s")
        places["piece"] = words % places
    match event.kind:
        case "attack":
            places["attackers"] = listed(facts["attackers"])
        case "repair":
            places["amounts"] = repair_amounts(facts["shield"], facts["life"])
        case "modify":
            places["modification"] = name_of([facts["modification"]])
    return _sentence(event) % places


def _sentence(event: Event) -> str:
    facts = event.facts
    match event.kind:
        case "time-up":
            return _(TIME_UP[facts["ending"]])
        case "remove-debuff":
            return _(CURED[facts["debuff"]])
        case "arm" if not facts["threshold"]:
            return _("In secret, %(name)s disarms %(card)s on %(field)s.")
        case kind if facts.get("cost"):
            return _(PAID[kind])
        case kind if kind in FACE_DOWN and not facts["cards"]:
            return _(FACE_DOWN[kind])
    return _(SENTENCES[event.kind])
