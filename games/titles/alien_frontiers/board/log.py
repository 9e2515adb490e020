"""Events as sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.core.engine import Event
from games.core.wording import counted
from games.core.wording import gettext as _
from games.titles.alien_frontiers.board.words import listed
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.components import FACILITIES, FIELDS, TECH, TERRITORIES
from games.titles.alien_frontiers.rules.refusals import amount

# Each is filled in with the event's facts, which `_worded` has turned into names.
SENTENCES = {
    "roll": "{name} rolls {values}.",
    "reroll": "{name} rerolls {old}, and gets {values}.",
    "no-choice": "{name} has only one possible move, so it is made at once.",
    "oust": "The ships that held the Raiders’ Outpost go to the Maintenance Bay.",
    "trade": "{name} trades {fuel} fuel for 1 ore.",
    "launch": "{name} pays 1 fuel and 1 ore to launch a colony.",
    "buy-relic": "{name} pays 1 fuel and 1 ore for the Relic Ship.",
    "relic-returns": "{name} loses the Relic Ship, which returns to Burroughs Desert.",
    "steal": "{name} steals 1 {resource} from {victim}.",
    "cycle": "{name} changes the cards on display.{shown}",
    "claim": "{name} claims the {card}.{shown}",
    "use": "{name} uses the {card}{price}.",
    "turn-dice": "{name} uses the {card}{price}, turning {old} into {new}.",
    "borrow": "{name} uses the {card}{price}, and borrows the bonus of {territory}.",
    "take-ship": "{name} uses the {card}{price} on {owner}’s {value} at the {facility}.",
    "shoot": "{name} fires the {card}{price}, and shoots {owner}’s {value} off the {facility}.",
    "discard": "{name} discards the {card} for its power.",
    "place-field": "{name} puts the {field} on {territory}.",
    "remove-field": "{name} takes the {field} off {territory}.",
    "salvage": "{name} takes the {card} from the discards.",
    "destroy": "{name} destroys {owner}’s {value} at the {facility}.",
    "move-colony": "{name} moves {owner}’s colony from {origin} to {territory}.",
    "swap": "{name} swaps {owner}’s colony on {origin} with {other}’s on {territory}.",
    "last-round": f"Round {box.LAST_ROUND} is over, and with it the game.",
}


def describe(event: Event, names: Sequence[str]) -> str:
    facts = event.facts
    words = _worded(facts, names) | {"name": "" if event.seat is None else names[event.seat]}
    name = words["name"]
    match event.kind:
        case "dock":
            return f"{name} docks {words['values']} at the {words['facility']}{_outcome(facts)}."
        case "land":
            sentence = f"{name} lands {'their last' if facts['last'] else 'a'} colony on {words['territory']}"
            return f"{sentence}, and controls it." if facts["controls"] else f"{sentence}."
        case "steal-card" if facts["twin"]:
            return _("%(name)s steals the %(card)s from %(victim)s, and discards it as a duplicate.") % words
        case "steal-card":
            return _("%(name)s steals the %(card)s from %(victim)s.") % words
        case "raid-ends":
            return "" if facts["taken"] else f"{name} steals nothing."
        case "cache":
            spent = ", and is discarded" if facts["fuel"] and facts["ore"] else ""
            return f"The Resource Cache gives {name} {amount(facts['fuel'], facts['ore'])}{spent}."
        case "terraformer-lost":
            return f"{name} gives up the {'Relic Ship' if facts['relic'] else 'ship'} that terraformed."
        case "end":
            return _ending(name, facts)
    return SENTENCES.get(event.kind, "").format_map(words)


def _worded(facts: Mapping[str, Any], names: Sequence[str]) -> dict[str, str]:
    words: dict[str, str] = {}
    for key, fact in facts.items():
        match key:
            case "owner" | "other" | "victim":
                words[key] = names[fact]
            case "territory" | "origin":
                words[key] = TERRITORIES[fact]
            case "facility":
                words[key] = FACILITIES[fact].name
            case "card":
                words[key] = TECH[fact].name
            case "field":
                words[key] = FIELDS[fact]
            case "values" | "old" | "new":
                words[key] = listed(fact)
            case "drawn":
                words["shown"] = f" New: {listed(TECH[card].name for card in fact)}." if fact else ""
            case _:
                words[key] = str(fact)
    words["price"] = f" for {facts['fuel']} fuel" if facts.get("fuel") else ""
    return words


def _outcome(facts: Mapping[str, Any]) -> str:
    change = amount(abs(facts["fuel"]), abs(facts["ore"]))
    match facts["facility"]:
        case box.SOLAR | box.MINE:
            return f" and gains {change}"
        case box.SHIPYARD:
            return f" and builds a ship for {change}"
        case box.CONSTRUCTOR | box.TERRAFORMER:
            return f" and pays {change}"
        case box.HUB:
            return f" and reaches circle {facts['circle']}"
    return ""


def _ending(name: str, facts: Mapping[str, Any]) -> str:
    deeds = []
    if facts["leftovers"]:
        deeds.append(f"leaves {counted(facts['leftovers'], 'ship')} in the Maintenance Bay")
    if facts["fuel"] or facts["ore"]:
        deeds.append(f"returns {amount(facts['fuel'], facts['ore'])}")
    return f"{name} {listed([*deeds, 'ends the turn'])}."
