"""What a card is, and the small vocabulary of triggers, targets and effects that cards are written in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from games.core.wording import gettext_noop

Kind = Literal["planet", "mothership", "ship", "strategy"]
Trigger = Literal["use", "always", "wreck", "on-attack", "on-strategy"]
Target = Literal[
    "",  # The ability needs no target.
    "ally",  # One of your face-up ships, in either zone.
    "docked",  # One of your face-up ships in the landing zone.
    "host",  # The ship that takes this modification.
    "pair",  # Two of your ships that can fuse.
    "fleet",  # All your face-up ships in the battle zone.
    "planet",  # Your planet.
    "foe",  # One face-up enemy ship in the battle zone.
    "foes",  # All of those.
    "secret",  # One enemy card that is face down, or a face-up enemy strategy.
    "lead",  # The strongest ship of the attack under way.
]
Word = Literal[
    "hit", "pierce", "jam", "weaken", "corrode", "cure", "heal", "shield", "boost",
    "plus", "gain", "drain", "fuse", "cancel", "reveal", "purge", "salvage",
]  # fmt: skip

ENEMY_TARGETS = frozenset({"foe", "foes", "secret", "lead"})
SPECIES = {  # By a card number's first letter.
    "A": gettext_noop("Aurel"),
    "S": gettext_noop("Skarn"),
    "M": gettext_noop("Myrrow"),
    "V": gettext_noop("Veyl"),
}


class Effect(NamedTuple):
    word: Word
    amount: int = 0  # For "plus", what it adds to attack.
    shield: int = 0  # Only "plus" has these two.
    life: int = 0


@dataclass(frozen=True)
class Ability:
    trigger: Trigger
    target: Target
    effects: tuple[Effect, ...]
    cost: int = 0  # Energy, on top of the card's own.

    @cached_property
    def amounts(self) -> Mapping[Word, int]:
        return {effect.word: effect.amount for effect in self.effects}

    @cached_property
    def hostile(self) -> bool:
        """Whether it affects the opponent, which nothing may do during setup."""
        return self.target in ENEMY_TARGETS or "drain" in self.amounts


class Limits(NamedTuple):
    """What a planet allows in one turn. Each also allows its owner one fusion."""

    damage: int  # The most life that it loses.
    beginner_damage: int  # The same in the beginner variant.
    strategies: int = 2  # How many its owner may use. A counter that fires does not count.


@dataclass(frozen=True)
class Card:
    number: str
    name: str
    kind: Kind
    level: int = 0  # Planets and motherships have none.
    attack: int | None = None  # None is the printed "----", which nothing can raise.
    shield: int | None = None
    life: int = 0
    abilities: tuple[Ability, ...] = ()
    beginner_life: int = 0  # A planet's life in the variant where nothing guards it.
    limits: Limits | None = None  # Only a planet has them.
    cloak: bool = False  # A ship that may lie face down in the battle zone.
    open: bool = False  # A strategy that works only while face up on a field.
    energy: int = 0  # What each of a strategy's abilities costs.
    element: str = ""
    needs: str = ""  # An element that another face-up card of yours must have.

    @cached_property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "-")

    @cached_property
    def species(self) -> str:
        return SPECIES[self.number[0]]

    @cached_property
    def use(self) -> Ability | None:
        """What its owner can do with it in their own turn. Attaching a modification is such a use."""
        return next((a for a in self.abilities if a.trigger == "use" or a.target == "host"), None)

    @cached_property
    def counter(self) -> Ability | None:
        return next((a for a in self.abilities if a.trigger in ("on-attack", "on-strategy")), None)

    @cached_property
    def wreck(self) -> Ability | None:
        return next((a for a in self.abilities if a.trigger == "wreck"), None)

    @cached_property
    def fleet_bonus(self) -> int:
        """The attack that it lends to each ship of its fleet."""
        return sum(a.amounts["plus"] for a in self.abilities if (a.trigger, a.target) == ("always", "fleet"))

    @cached_property
    def modification(self) -> bool:
        return any(ability.target == "host" for ability in self.abilities)

    def cost(self, ability: Ability) -> int:
        return self.energy + ability.cost


Cards = Mapping[str, Card]  # One numbered set, by slug.
