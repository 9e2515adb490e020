"""Events as sentences."""

from collections.abc import Sequence

from games.core.engine import Event
from games.core.wording import gettext as _
from games.titles.planetoria.board.faces import name_of
from games.titles.planetoria.board.words import repair_amounts
from games.titles.planetoria.rules.card_text import join_with_and

# {who} is the event's seat, {card} its card and {piece} that card with its owner and field.
SENTENCES = {
    "place": "{who} places {card} on {field}.",
    "secret": "In secret: that card is {card}.",
    "take-back": "{who} takes back {card} from {field}.",
    "turn-up": "{who}'s card on {field} is turned up: {card}.",
    "shift": "{who} shifts {card} from {origin} to {field}.",
    "land": "{who} lands {card} from {origin} on {field}.",
    "launch": "{who} launches {card} from {origin} to {field}.",
    "remove-debuff": "{who} removes the {debuff} from {card} on {field}.",
    "use": "{who} uses {card}{paying}.",
    "counter": "{who}'s counter fires from {field}: {card}{paying}.",
    "pass": "{who} fires no counter.",
    "cancel": "{who}'s action is cancelled.",
    "wreck": "The wreck of {who}'s {card} strikes back.",
    "unharmed": "{piece} is unharmed.",
    "shield-holds": "The shield of {piece} holds.",
    "shield-breaks": "The shield of {piece} breaks.",
    "damage": "{piece} loses {amount} life, and has {life} left.",
    "destroyed": "{piece} is destroyed.",
    "landing-closed": "{who}'s landing zone is closed for good.",
    "jam": "{piece} is jammed.",
    "weaken": "{piece} is weakened by {amount}.",
    "corrode": "{piece} is corroded, for {amount} life a turn.",
    "corrosion": "Corrosion eats at {piece}.",
    "cure": "{piece} is rid of its debuffs.",
    "heal": "{piece} regains {amount} life.",
    "shield": "{piece} regains {amount} shield.",
    "boost": "{piece} has +{amount} attack this turn.",
    "fuse": "{who} fuses {card} on {field}.",
    "gain": "{who} gains {amount} energy.",
    "drain": "{who} loses {amount} energy.",
    "salvage": "{who} returns a ship from the scrapyard to the deck.",
    "scrap": "{who} cannot pay for {card} on {field}, and scraps it.",
    "upkeep": "{who} pays {amount} energy for upkeep.",
    "end-setup": "{who} has set up.",
    "end-turn": "{who} ends the turn.",
    "round": "Round {number} begins.",
}
TIME_UP = {"rounds": "The last round is over.", "idle": "Nobody has acted for four turns, so the game ends."}


def describe(event: Event, names: Sequence[str]) -> str:
    facts = event.facts
    if facts.get("amount") == 0 and event.kind != "jam":  # The effect changed nothing.
        return ""
    who = "" if event.seat is None else names[event.seat]
    card = name_of(facts.get("cards", [])) or "a face-down card"
    match event.kind:
        case "attack":
            assert event.seat is not None
            target, attackers = _piece(names[1 - event.seat], event), join_with_and(facts["attackers"])
            return f"{who} attacks {target} from {attackers}, with strength {facts['strength']}."
        case "repair":
            places = {"name": who, "amounts": repair_amounts(facts["shield"], facts["life"]), "card": card}
            return _("%(name)s repairs %(amounts)s of %(card)s.") % places
        case "modify":
            return f"{_piece(who, event)} now carries {name_of([facts['modification']])}."
        case "arm" if facts["threshold"]:
            return f"In secret, {who} arms {card} on {facts['field']} with threshold {facts['threshold']}."
        case "arm":
            return f"In secret, {who} disarms {card} on {facts['field']}."
        case "time-up":
            return TIME_UP[facts["ending"]]
    paying = f", for {facts['cost']} energy" if facts.get("cost") else ""
    return SENTENCES[event.kind].format(who=who, card=card, piece=_piece(who, event), paying=paying, **facts)


def _piece(owner: str, event: Event) -> str:
    field = event.facts.get("field", "")
    card = name_of(event.facts.get("cards", [])) or "face-down card"
    return f"{owner}'s {card}" + ("" if field in ("M", "P") else f" on {field}")
