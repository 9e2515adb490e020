"""A card's printed text, made from its data so that the two cannot disagree."""

from games.titles.planetoria.rules.components import Ability, Card, Effect, Target, Word

TARGETS: dict[Target, str] = {
    "": "",
    "ally": "one of your ships",
    "docked": "a ship in your landing zone",
    "host": "the ship that carries this",
    "pair": "two of your ships",
    "fleet": "each of your ships in the battle zone",
    "planet": "your planet",
    "foe": "an enemy ship",
    "foes": "every enemy ship",
    "secret": "a hidden enemy card or an enemy strategy",
    "lead": "the strongest attacking ship",
}
EFFECTS: dict[Word, str] = {
    "hit": "hit {target} for {amount}",
    "pierce": "pierce {target} for {amount}",
    "jam": "jam {target}",
    "weaken": "weaken {target} by {amount}",
    "corrode": "corrode {target} by {amount}",
    "cure": "remove all debuffs from {target}",
    "heal": "restore {amount} life to {target}",
    "shield": "restore {amount} shield to {target}",
    "boost": "give {target} +{amount} attack this turn",
    "plus": "{target} has {bonus}",
    "gain": "gain {amount} energy",
    "drain": "drain {amount} enemy energy",
    "fuse": "fuse {target}",
    "cancel": "cancel it",
    "reveal": "turn up {target}",
    "purge": "turn up {target}, and destroy it if it is a strategy",
    "salvage": "return a ship of up to level {amount} from your scrapyard to your deck",
}
GLOSSARY: dict[Word, str] = {
    "hit": "A hit works like an attack of that strength: it breaks a shield or takes life.",
    "pierce": "Piercing takes life and ignores the shield.",
    "jam": "A jammed ship cannot attack until the debuff is removed.",
    "weaken": "A weakened ship has that much less attack until the debuff is removed.",
    "corrode": "A corroded ship loses that much life at the end of each of its owner's turns.",
    "fuse": "Fused ships become one, with their values added and both effects.",
}
TRIGGERS = {
    "wreck": "When an attack destroys this ship in the battle zone",
    "on-attack": "When the enemy attacks",
    "on-strategy": "When the enemy uses a strategy that is not a counter",
}
ONE_A_TURN = "You may use one card of this name per turn."


def bonus(effect: Effect) -> str:
    """What a "plus" adds.

    >>> bonus(Effect("plus", 1, 0, 2))
    '+1 attack and +2 life'
    """
    gains = {"attack": effect.amount, "shield": effect.shield, "life": effect.life}
    return join_with_and([f"+{amount} {value}" for value, amount in gains.items() if amount])


def join_with_and(parts: list[str]) -> str:
    """The parts as a list in a sentence.

    >>> join_with_and(["B1"]), join_with_and(["B1", "B2", "B5"])
    ('B1', 'B1, B2 and B5')
    """
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def effects_text(ability: Ability) -> str:
    """What the ability does, naming its target once."""
    target, parts = TARGETS[ability.target], []
    for effect in ability.effects:
        parts.append(EFFECTS[effect.word].format(target=target, amount=effect.amount, bonus=bonus(effect)))
        if "{target}" in EFFECTS[effect.word]:
            target = "it"
    return join_with_and(parts)


def ability_text(card: Card, ability: Ability) -> str:
    lead_in = TRIGGERS.get(ability.trigger, "")
    if ability.trigger == "use" and card.kind != "strategy":
        lead_in = "Once per turn" + (f", for {ability.cost} energy" if ability.cost else "")
    elif ability.trigger == "use" and card.counter:
        lead_in = "Or, in your turn"
    text = f"{lead_in}: {effects_text(ability)}." if lead_in else f"{effects_text(ability)}."
    return text[0].upper() + text[1:]


def keywords(card: Card, *, conditions_only: bool = False) -> list[str]:
    conditions = {"Open": card.open, card.element: card.element, f"Needs {card.needs}": card.needs}
    printed = {
        "Cloak": card.cloak,
        "Counter": card.counter,
        "Modification": card.modification,
        "Repair": card.use and card.use.target == "docked",
        **conditions,
        f"Energy {card.energy}": card.energy,
    }
    return [keyword for keyword, has in (conditions if conditions_only else printed).items() if has]


def card_text(card: Card) -> str:
    sentences = [ability_text(card, ability) for ability in card.abilities]
    if card.beginner_life:
        sentences.append(f"In the beginner variant it has {card.beginner_life} life.")
    if card.cloak:
        sentences.append("May lie face down in the battle zone.")
    return " ".join(sentences)
