"""A card's name and printed text in the reader's language, with the numbers taken from its data."""

from collections.abc import Iterable

from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed, pgettext
from games.titles.planetoria.rules.components import Ability, Card, Effect, Kind, Word
from games.titles.planetoria.rules.limits import damage_limit
from games.titles.planetoria.rules.sets import NAMES

# By target and effects. Each is a whole sentence, since a target's case and pronoun depend on the verb.
# A place is named for its effect.
ABILITIES: dict[tuple[str, ...], str] = {
    ("", "cancel"): gettext_noop("Cancel it."),
    ("", "drain"): gettext_noop("Drain %(drain)d enemy energy."),
    ("", "drain", "gain"): gettext_noop("Drain %(drain)d enemy energy and gain %(gain)d energy."),
    ("", "gain"): gettext_noop("Gain %(gain)d energy."),
    ("", "salvage"): gettext_noop(
        "Return a ship of up to level %(salvage)d from your scrapyard to your deck."
    ),
    ("ally", "boost"): gettext_noop("Give one of your ships +%(boost)d attack this turn."),
    ("ally", "cure", "heal"): gettext_noop(
        "Remove all debuffs from one of your ships and restore %(heal)d life to it."
    ),
    ("ally", "heal"): gettext_noop("Restore %(heal)d life to one of your ships."),
    ("ally", "heal", "shield"): gettext_noop(
        "Restore %(heal)d life and %(shield)d shield to one of your ships."
    ),
    ("ally", "shield"): gettext_noop("Restore %(shield)d shield to one of your ships."),
    ("docked", "cure", "heal", "gain"): gettext_noop(
        "Remove all debuffs from a ship in your landing zone, restore %(heal)d life to it "
        "and gain %(gain)d energy."
    ),
    ("docked", "cure", "heal", "plus"): gettext_noop(
        "Remove all debuffs from a ship in your landing zone and restore %(heal)d life to it. "
        "It gains %(plus)s."
    ),
    ("docked", "cure", "heal", "shield"): gettext_noop(
        "Remove all debuffs from a ship in your landing zone, and restore %(heal)d life "
        "and %(shield)d shield to it."
    ),
    ("docked", "cure", "heal", "shield", "gain"): gettext_noop(
        "Remove all debuffs from a ship in your landing zone, restore %(heal)d life "
        "and %(shield)d shield to it, and gain %(gain)d energy."
    ),
    ("fleet", "plus"): gettext_noop("Each of your ships in the battle zone has %(plus)s."),
    ("foe", "corrode"): gettext_noop("Corrode an enemy ship by %(corrode)d."),
    ("foe", "hit"): gettext_noop("Hit an enemy ship for %(hit)d."),
    ("foe", "hit", "jam"): gettext_noop("Hit an enemy ship for %(hit)d and jam it."),
    ("foe", "jam"): gettext_noop("Jam an enemy ship."),
    ("foe", "pierce"): gettext_noop("Pierce an enemy ship for %(pierce)d."),
    ("foe", "weaken"): gettext_noop("Weaken an enemy ship by %(weaken)d."),
    ("foes", "corrode"): gettext_noop("Corrode every enemy ship by %(corrode)d."),
    ("foes", "hit"): gettext_noop("Hit every enemy ship for %(hit)d."),
    ("host", "plus"): gettext_noop("The ship that carries this has %(plus)s."),
    ("lead", "corrode"): gettext_noop("Corrode the strongest attacking ship by %(corrode)d."),
    ("lead", "hit"): gettext_noop("Hit the strongest attacking ship for %(hit)d."),
    ("lead", "jam"): gettext_noop("Jam the strongest attacking ship."),
    ("lead", "pierce"): gettext_noop("Pierce the strongest attacking ship for %(pierce)d."),
    ("lead", "weaken"): gettext_noop("Weaken the strongest attacking ship by %(weaken)d."),
    ("pair", "fuse"): gettext_noop("Fuse two of your ships."),
    ("pair", "fuse", "plus"): gettext_noop("Fuse two of your ships. The fused ship gains %(plus)s."),
    ("planet", "heal"): gettext_noop("Restore %(heal)d life to your planet."),
    ("planet", "heal", "gain"): gettext_noop(
        "Restore %(heal)d life to your planet and gain %(gain)d energy."
    ),
    ("planet", "heal", "shield", "gain"): gettext_noop(
        "Restore %(heal)d life and %(shield)d shield to your planet, and gain %(gain)d energy."
    ),
    ("planet", "heal", "shield"): gettext_noop("Restore %(heal)d life and %(shield)d shield to your planet."),
    ("secret", "purge"): gettext_noop(
        "Turn up a hidden enemy card or an enemy strategy, and destroy it if it is a strategy."
    ),
    ("secret", "purge", "drain", "gain"): gettext_noop(
        "Turn up a hidden enemy card or an enemy strategy, and destroy it if it is a strategy. "
        "Drain %(drain)d enemy energy and gain %(gain)d energy."
    ),
    ("secret", "reveal"): gettext_noop("Turn up a hidden enemy card or an enemy strategy."),
}
GLOSSARY: dict[Word, str] = {
    "hit": gettext_noop("A hit works like an attack of that strength: it breaks a shield or takes life."),
    "pierce": gettext_noop("Piercing takes life and ignores the shield."),
    "jam": gettext_noop("A jammed ship cannot attack until the debuff is removed."),
    "weaken": gettext_noop("A weakened ship has that much less attack until the debuff is removed."),
    "corrode": gettext_noop("A corroded ship loses that much life at the end of each of its owner's turns."),
    "fuse": gettext_noop("Fused ships become one, with their values added and both effects."),
}
TRIGGERS = {
    "wreck": gettext_noop("When an attack destroys this ship in the battle zone: %(effect)s"),
    "on-attack": gettext_noop("When the enemy attacks: %(effect)s"),
    "on-strategy": gettext_noop("When the enemy uses a strategy that is not a counter: %(effect)s"),
}


def name_of(slugs: Iterable[str]) -> str:
    """
    >>> name_of(["picket"]), name_of(["picket", "dart"])
    ('Picket', 'Picket + Dart')
    """
    return " + ".join([_(NAMES[slug]) for slug in slugs])


def kind_name(kind: Kind) -> str:
    return {
        "planet": pgettext("card type", "Planet"),
        "mothership": pgettext("card type", "Mothership"),
        "ship": pgettext("card type", "Ship"),
        "strategy": pgettext("card type", "Strategy"),
    }[kind]


def bonus(effect: Effect) -> str:
    """What a "plus" adds.

    >>> bonus(Effect("plus", 1, 0, 2))
    '+1 attack and +2 life'
    """
    gains = (
        (_("+%(amount)d attack"), effect.amount),
        (_("+%(amount)d shield"), effect.shield),
        (_("+%(amount)d life"), effect.life),
    )
    return listed(words % {"amount": amount} for words, amount in gains if amount)


def effects_text(ability: Ability) -> str:
    places = {
        effect.word: bonus(effect) if effect.word == "plus" else effect.amount for effect in ability.effects
    }
    return _(ABILITIES[ability.target, *places]) % places


def ability_text(card: Card, ability: Ability) -> str:
    places = {"effect": effects_text(ability), "cost": ability.cost}
    if ability.trigger in TRIGGERS:
        return _(TRIGGERS[ability.trigger]) % places
    if ability.trigger == "use" and card.kind != "strategy":
        if ability.cost:
            return _("Once per turn, for %(cost)d energy: %(effect)s") % places
        return _("Once per turn: %(effect)s") % places
    if ability.trigger == "use" and card.counter:
        return _("Or, in your turn: %(effect)s") % places
    return effects_text(ability)


def keywords(card: Card, *, conditions_only: bool = False) -> list[str]:
    printed = [
        card.open and pgettext("keyword", "Open"),
        card.element and _(card.element),
        card.needs and _("Needs %(element)s") % {"element": _(card.needs)},
    ]
    if not conditions_only:
        printed = [
            card.cloak and pgettext("keyword", "Cloak"),
            bool(card.counter) and pgettext("keyword", "Counter"),
            card.modification and pgettext("keyword", "Modification"),
            bool(card.use and card.use.target == "docked") and pgettext("keyword", "Repair"),
            *printed,
            bool(card.energy) and pgettext("keyword", "Energy %(cost)d") % {"cost": card.energy},
        ]
    return [keyword for keyword in printed if keyword]


def beginner_text(card: Card) -> str:
    """What a planet's card says of the beginner variant."""
    if card.limits:
        words = _("In the beginner variant it has %(life)d life and loses at most %(damage)d per turn.")
        return words % {"life": card.beginner_life, "damage": card.limits.beginner_damage}
    if card.beginner_life:
        return _("In the beginner variant it has %(life)d life.") % {"life": card.beginner_life}
    return ""


def card_text(card: Card, *, beginner: bool = False) -> str:
    """As it applies in one variant."""
    sentences = [ability_text(card, ability) for ability in card.abilities]
    if card.limits:
        words = _(
            "The planet loses at most %(damage)d life per turn. "
            "You may use %(strategies)d strategies and fuse once per turn."
        )
        sentences.append(
            words % {"damage": damage_limit(card, beginner), "strategies": card.limits.strategies}
        )
    if card.cloak:
        sentences.append(_("May lie face down in the battle zone."))
    return " ".join(sentences)
