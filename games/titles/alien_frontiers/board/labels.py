"""A decision in words: the prompt, and each move's label."""

from collections.abc import Sequence

from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed, pgettext
from games.titles.alien_frontiers.board.words import die, docked_ship
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import (
    deck,
    discard_powers,
    facilities,
    fuel_powers,
    ships,
    territories,
)
from games.titles.alien_frontiers.rules.components import name_of
from games.titles.alien_frontiers.rules.state import Landing, Raid, Swap, Warp
from games.titles.alien_frontiers.rules.view import View

# One for each facility, since the words before its name depend on its gender.
DOCKINGS = {
    box.SOLAR: gettext_noop("Dock %(ships)s at the Solar Converter"),
    box.MINE: gettext_noop("Dock %(ships)s at the Lunar Mine"),
    box.MARKET: gettext_noop("Dock %(ships)s at the Orbital Market"),
    box.SHIPYARD: gettext_noop("Dock %(ships)s at the Shipyard"),
    box.ARTIFACT: gettext_noop("Dock %(ships)s at the Alien Artifact"),
    box.OUTPOST: gettext_noop("Dock %(ships)s at the Raiders’ Outpost"),
    box.HUB: gettext_noop("Dock %(ships)s at the Colonist Hub"),
    box.CONSTRUCTOR: gettext_noop("Dock %(ships)s at the Colony Constructor"),
    box.TERRAFORMER: gettext_noop("Dock %(ships)s at the Terraforming Station"),
}


def prompt(view: View) -> str:
    match view.step:
        case Landing(origin=None) as landing if territories.ends_game(view, landing):
            return _("Land your last colony, which ends the game.")
        case Landing(origin=None):
            return _("Land your colony: tap a territory.")
        case Landing(origin=str(origin)):
            return _("Tap where the colony from %(territory)s goes.") % {"territory": name_of(origin)}
        case Swap(territory):
            return _("Tap a colony to swap with the one on %(territory)s.") % {
                "territory": name_of(territory)
            }
        case Raid(0):
            return _("Raid: steal up to 4 resources, or 1 card.")
        case Raid(taken):
            return _("Raid: steal up to %(count)d more.") % {"count": box.RAID_LIMIT - taken}
        case Warp():
            return _("Tap any more ships to reroll, then roll.")
    if deck.claimable(view):
        return _("You may claim a tech card: tap one on display.")
    unplaced = ships.unplaced_names(view)
    if any(facilities.dockings(view, unplaced)):
        if len(set(unplaced)) > 1:
            return _("Tap a ship, then where it docks.")
        return _("Tap where your ship docks.")
    is_on_last_circle = view.player.circle == box.LAST_CIRCLE
    if is_on_last_circle and view.player.fuel and view.player.ore:
        return _("Your colony can launch, for 1 fuel and 1 ore.")
    if view.player.fuel + view.player.ore > box.RESOURCE_LIMIT:
        return _("You keep only 8 resources when you end your turn.")
    if is_on_last_circle:
        return _("Your colony needs 1 fuel and 1 ore to launch.")
    return _("No ship can dock.") if unplaced else _("All your ships are docked.")


def label(view: View, move: Move, names: Sequence[str]) -> str:
    match move.split():
        case ["dock", *group, facility]:
            return _(DOCKINGS[facility]) % {"ships": listed(map(die, group))}
        case ["use", card, *targets]:
            return _use(view, card, targets, names)
        case ["discard", card, *targets]:
            return _discard(view, card, targets, names)
        case ["land", territory]:
            return _("Land on %(territory)s") % {"territory": name_of(territory)}
        case ["swap", territory, owner]:
            places = {"name": names[int(owner)], "territory": name_of(territory)}
            if int(owner) == view.active:
                return _("Swap with your colony on %(territory)s") % places
            return _("Swap with %(name)s’s colony on %(territory)s") % places
        case ["steal", "fuel", seat]:
            return _("Steal 1 fuel from %(name)s") % {"name": names[int(seat)]}
        case ["steal", "ore", seat]:
            return _("Steal 1 ore from %(name)s") % {"name": names[int(seat)]}
        case ["steal", card, seat]:
            return _("Steal %(name)s’s %(card)s") % {"name": names[int(seat)], "card": name_of(card)}
        case ["add", name]:
            return _("Reroll the %(ship)s too") % {"ship": die(name)}
        case ["claim", card]:
            return _("Claim the %(card)s") % {"card": name_of(card)}
        case ["cycle"]:
            return _("Change the cards on display")
        case ["trade"]:
            return _("Trade %(count)d fuel") % {"count": facilities.trade_price(view)}
        case ["end", "keeping", fuel, "fuel", ore, "ore"]:
            return _("End with %(fuel)s fuel and %(ore)s ore") % {"fuel": fuel, "ore": ore}
        case ["launch"]:
            return pgettext("a colony", "Launch")
        case ["buy-relic"]:
            return _("Buy the Relic")
        case ["stop"]:
            return _("Stop raiding")
        case ["reroll"]:
            return pgettext("dice", "Roll")
    return _("End turn")


def _use(view: View, card: str, targets: list[str], names: Sequence[str]) -> str:
    places: dict[str, object] = {"card": name_of(card)}
    if card in fuel_powers.VALUE_CHANGES:
        values = fuel_powers.changed_values(card, tuple(targets))
        places |= {"ship": die(targets[0]), "value": values[0], "other": die(targets[-1]), "last": values[-1]}
        if card == box.GRAVITY:
            return _("%(card)s: turn %(ship)s to %(value)d and %(other)s to %(last)d") % places
        return _("%(card)s: turn %(ship)s to %(value)d") % places
    if card == box.WARPER:
        return _("%(card)s: reroll the %(ship)s") % (places | {"ship": die(targets[0])})
    if card == box.CRYSTAL:
        places |= {
            "territory": name_of(targets[0]),
            "fuel": fuel_powers.fuel_price(view, card, targets[0]),
        }
        return _("%(card)s: borrow %(territory)s for %(fuel)d fuel") % places
    ship = ships.docked_named(view, targets[0])
    places |= {"ship": docked_ship(ship, names, view.active), "origin": name_of(ship.place)}
    if card == box.CANNON:
        return _("%(card)s: shoot %(ship)s from the %(origin)s") % places
    *joining, facility = targets[1:]
    places["facility"] = name_of(facility)
    if not joining:
        return _("%(card)s: move %(ship)s from the %(origin)s to the %(facility)s") % places
    places["others"] = listed(map(die, joining))
    return _("%(card)s: move %(ship)s from the %(origin)s to the %(facility)s, with your %(others)s") % places


def _discard(view: View, card: str, targets: list[str], names: Sequence[str]) -> str:
    target, places = targets[0], {"card": name_of(card)}
    if card == box.BOOSTER:
        return _("Discard the %(card)s: remove the %(field)s") % (places | {"field": name_of(target)})
    if card == box.WARPER:
        return _("Discard the %(card)s: take the %(other)s") % (places | {"other": name_of(target)})
    if card == box.CANNON:
        ship = ships.docked_named(view, target)
        places |= {"ship": docked_ship(ship, names, view.active), "facility": name_of(ship.place)}
        return _("Discard the %(card)s: destroy %(ship)s at the %(facility)s") % places
    places["territory"] = name_of(target)
    if card in discard_powers.PLACES_FIELD:
        places["field"] = name_of(discard_powers.PLACES_FIELD[card])
        return _("Discard the %(card)s: place the %(field)s on %(territory)s") % places
    places["name"] = names[int(targets[1])]
    is_own = int(targets[1]) == view.active
    if card == box.POLARITY and is_own:
        return _("Discard the %(card)s: swap your colony on %(territory)s") % places
    if card == box.POLARITY:
        return _("Discard the %(card)s: swap %(name)s’s colony on %(territory)s") % places
    if is_own:
        return _("Discard the %(card)s: move your colony on %(territory)s") % places
    return _("Discard the %(card)s: move %(name)s’s colony on %(territory)s") % places
