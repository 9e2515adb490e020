"""Events as sentences. Each is filled in with the event's facts, which `_worded` turns into names."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.core.engine import Event
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed, ngettext
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.refusals import amount

SENTENCES = {
    "roll": gettext_noop("%(name)s rolls %(values)s."),
    "reroll": gettext_noop("%(name)s rerolls %(old)s, and gets %(values)s."),
    "no-choice": gettext_noop("%(name)s has only one possible move, so it is made at once."),
    "oust": gettext_noop("The ships that held the Raiders’ Outpost go to the Maintenance Bay."),
    "trade": gettext_noop("%(name)s trades %(fuel)d fuel for 1 ore."),
    "launch": gettext_noop("%(name)s pays 1 fuel and 1 ore to launch a colony."),
    "buy-relic": gettext_noop("%(name)s pays 1 fuel and 1 ore for the Relic Ship."),
    "relic-returns": gettext_noop("%(name)s loses the Relic Ship, which returns to Burroughs Desert."),
    "cycle": gettext_noop("%(name)s changes the cards on display."),
    "claim": gettext_noop("%(name)s claims the %(card)s."),
    "use": gettext_noop("%(name)s uses the %(card)s."),
    "turn-dice": gettext_noop("%(name)s uses the %(card)s, turning %(old)s into %(new)s."),
    "borrow": gettext_noop("%(name)s uses the %(card)s, and borrows the bonus of %(territory)s."),
    "take-ship": gettext_noop("%(name)s uses the %(card)s on %(owner)s’s %(value)d at the %(facility)s."),
    "shoot": gettext_noop(
        "%(name)s fires the %(card)s, and shoots %(owner)s’s %(value)d off the %(facility)s."
    ),
    "discard": gettext_noop("%(name)s discards the %(card)s for its power."),
    "place-field": gettext_noop("%(name)s puts the %(field)s on %(territory)s."),
    "remove-field": gettext_noop("%(name)s takes the %(field)s off %(territory)s."),
    "salvage": gettext_noop("%(name)s takes the %(card)s from the discards."),
    "destroy": gettext_noop("%(name)s destroys %(owner)s’s %(value)d at the %(facility)s."),
    "move-colony": gettext_noop("%(name)s moves %(owner)s’s colony from %(origin)s to %(territory)s."),
    "swap": gettext_noop(
        "%(name)s swaps %(owner)s’s colony on %(origin)s with %(other)s’s on %(territory)s."
    ),
}

# For a card whose use cost fuel. With Pohl Foothills it can be free.
PAID_SENTENCES = {
    "use": gettext_noop("%(name)s uses the %(card)s for %(fuel)d fuel."),
    "turn-dice": gettext_noop("%(name)s uses the %(card)s for %(fuel)d fuel, turning %(old)s into %(new)s."),
    "borrow": gettext_noop(
        "%(name)s uses the %(card)s for %(fuel)d fuel, and borrows the bonus of %(territory)s."
    ),
    "take-ship": gettext_noop(
        "%(name)s uses the %(card)s for %(fuel)d fuel on %(owner)s’s %(value)d at the %(facility)s."
    ),
    "shoot": gettext_noop(
        "%(name)s fires the %(card)s for %(fuel)d fuel, "
        "and shoots %(owner)s’s %(value)d off the %(facility)s."
    ),
}

DOCKINGS = {
    box.SOLAR: gettext_noop("%(name)s docks %(values)s at the Solar Converter and gains %(amount)s."),
    box.MINE: gettext_noop("%(name)s docks %(values)s at the Lunar Mine and gains %(amount)s."),
    box.MARKET: gettext_noop("%(name)s docks %(values)s at the Orbital Market."),
    box.SHIPYARD: gettext_noop("%(name)s docks %(values)s at the Shipyard and builds a ship for %(amount)s."),
    box.ARTIFACT: gettext_noop("%(name)s docks %(values)s at the Alien Artifact."),
    box.OUTPOST: gettext_noop("%(name)s docks %(values)s at the Raiders’ Outpost."),
    box.HUB: gettext_noop("%(name)s docks %(values)s at the Colonist Hub and reaches circle %(circle)d."),
    box.CONSTRUCTOR: gettext_noop("%(name)s docks %(values)s at the Colony Constructor and pays %(amount)s."),
    box.TERRAFORMER: gettext_noop(
        "%(name)s docks %(values)s at the Terraforming Station and pays %(amount)s."
    ),
}


def describe(event: Event, names: Sequence[str]) -> str:
    words = _worded(event.facts, names) | {"name": "" if event.seat is None else names[event.seat]}
    line = _sentence(event.kind, event.facts) % words
    return " ".join([line, _("New: %(drawn)s.") % words]) if event.facts.get("drawn") else line


def _sentence(kind: str, facts: Mapping[str, Any]) -> str:
    match kind:
        case "dock":
            return _(DOCKINGS[facts["facility"]])
        case "land":
            return _landing(is_last=facts["last"], controls=facts["controls"])
        case "steal" if facts["resource"] == "fuel":
            return _("%(name)s steals 1 fuel from %(victim)s.")
        case "steal":
            return _("%(name)s steals 1 ore from %(victim)s.")
        case "steal-card" if facts["twin"]:
            return _("%(name)s steals the %(card)s from %(victim)s, and discards it as a duplicate.")
        case "steal-card":
            return _("%(name)s steals the %(card)s from %(victim)s.")
        case "raid-ends" if not facts["taken"]:
            return _("%(name)s steals nothing.")
        case "cache" if facts["fuel"] and facts["ore"]:
            return _("The Resource Cache gives %(name)s %(amount)s, and is discarded.")
        case "cache":
            return _("The Resource Cache gives %(name)s %(amount)s.")
        case "terraformer-lost" if facts["relic"]:
            return _("%(name)s gives up the Relic Ship that terraformed.")
        case "terraformer-lost":
            return _("%(name)s gives up the ship that terraformed.")
        case "end":
            return _turn_end(facts["leftovers"], returns=bool(facts["fuel"] or facts["ore"]))
        case "last-round":
            return _("Round %(round)d is over, and with it the game.") % {"round": box.LAST_ROUND}
    if kind in PAID_SENTENCES and facts["fuel"]:
        return _(PAID_SENTENCES[kind])
    return _(SENTENCES[kind]) if kind in SENTENCES else ""


def _landing(*, is_last: bool, controls: bool) -> str:
    if is_last and controls:
        return _("%(name)s lands their last colony on %(territory)s, and controls it.")
    if is_last:
        return _("%(name)s lands their last colony on %(territory)s.")
    if controls:
        return _("%(name)s lands a colony on %(territory)s, and controls it.")
    return _("%(name)s lands a colony on %(territory)s.")


def _turn_end(leftovers: int, *, returns: bool) -> str:
    if leftovers and returns:
        return ngettext(
            "%(name)s leaves %(leftovers)d ship in the Maintenance Bay, returns %(amount)s "
            "and ends the turn.",
            "%(name)s leaves %(leftovers)d ships in the Maintenance Bay, returns %(amount)s "
            "and ends the turn.",
            leftovers,
        )
    if leftovers:
        return ngettext(
            "%(name)s leaves %(leftovers)d ship in the Maintenance Bay and ends the turn.",
            "%(name)s leaves %(leftovers)d ships in the Maintenance Bay and ends the turn.",
            leftovers,
        )
    return _("%(name)s returns %(amount)s and ends the turn.") if returns else _("%(name)s ends the turn.")


def _worded(facts: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
    words = dict(facts)
    for key, fact in facts.items():
        match key:
            case "owner" | "other" | "victim":
                words[key] = names[fact]
            case "territory" | "origin" | "facility" | "card" | "field":
                words[key] = box.name_of(fact)
            case "values" | "old" | "new":
                words[key] = listed(fact)
            case "drawn":
                words[key] = listed(map(box.name_of, fact))
            case "ore":
                words["amount"] = amount(abs(facts["fuel"]), abs(fact))
    return words
