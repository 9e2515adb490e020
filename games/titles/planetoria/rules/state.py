"""A position. Pieces and steps are frozen, so that copying a state copies only two small dicts a side."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.titles.planetoria.rules.components import Card, Cards, Kind
from games.titles.planetoria.rules.sets import SETS

Field = str
BATTLE = ("B1", "B2", "B3", "B4", "B5", "B6", "B7")
LANDING = ("L1", "L2", "L3", "L4", "L5")
FIELDS = (*BATTLE, *LANDING, "M", "P")
MOTHERSHIP_GUARD, PLANET_GUARD = BATTLE[:3], BATTLE[4:]

MAX_ENERGY = 100
LAST_ROUND = 20
FIRST_TURN = 2  # Turns 0 and 1 are the two setups.

Ending = Literal["", "planet", "rounds", "idle"]


class Piece(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """A card on a field. Once it is face up, everything here is public."""

    cards: tuple[str, ...]  # Two after a fusion.
    kind: Kind
    face_up: bool = True
    attack: int | None = None  # As printed, plus the modification. None is "----".
    shield: int = 0
    max_shield: int | None = None
    life: int = 0
    max_life: int = 0
    modification: str = ""
    jammed: bool = False
    weakened: int = 0
    corroded: int = 0
    spent: bool = False
    # These five last until the end of the turn.
    boost: int = 0
    attacked: bool = False
    landed: bool = False
    repaired: bool = False
    used: tuple[int, ...] = ()  # Which of its cards have used their effect.

    @classmethod
    def new(cls, card: Card, *, face_up: bool = True) -> "Piece":
        shield = card.shield
        return cls((card.slug,), card.kind, face_up, card.attack, shield or 0, shield, card.life, card.life)

    @property
    def all_cards(self) -> tuple[str, ...]:
        return (*self.cards, self.modification) if self.modification else self.cards


class Placement(NamedTuple):
    field: Field
    card: str
    face_up: bool


Opening = tuple[Placement, ...]


class Side(Struct, omit_defaults=True):
    fields: dict[Field, Piece]
    deck: tuple[str, ...]  # Sorted, like the scrapyard: neither has an order.
    size: int  # How many cards the side brought.
    energy: int = MAX_ENERGY
    scrapyard: tuple[str, ...] = ()
    landing_closed: bool = False
    shown: dict[str, int] = {}  # How often each card has been shown. Replaced, never changed in place.
    thresholds: dict[Field, int] = {}  # Of the armed counters. Secret, even if the card is face up.
    opening: Opening = ()  # Saved with the deck, and kept until the side has set up. Secret.

    def change(self, field: Field, **values: Any) -> Piece:
        piece = self.fields[field] = replace(self.fields[field], **values)
        return piece

    def remove(self, field: Field) -> Piece:
        self.thresholds.pop(field, None)
        return self.fields.pop(field)

    def take_from_deck(self, slug: str) -> None:
        self.deck = without(self.deck, slug)

    def put_in_deck(self, slug: str) -> None:
        self.deck = tuple(sorted((*self.deck, slug)))

    def scrap(self, *slugs: str) -> None:
        self.scrapyard = tuple(sorted((*self.scrapyard, *slugs)))

    def show(self, slug: str, times: int = 1) -> None:
        self.shown = {**self.shown, slug: self.shown.get(slug, 0) + times}


class Attack(Struct, frozen=True, tag="attack"):
    attackers: tuple[Field, ...]
    target: Field


class Strategy(Struct, frozen=True, tag="strategy"):
    """A strategy that has been shown and paid for."""

    card: str
    targets: tuple[str, ...]


class Upkeep(Struct, frozen=True, tag="upkeep"):
    """The player cannot pay for every ship, and must scrap one."""


class Answer(Struct, frozen=True, tag="answer"):
    """The opponent is asked whether to fire a counter."""

    action: Attack | Strategy


class JointAttack(Struct, frozen=True, tag="squad"):
    """A joint attack is being put together."""

    attackers: tuple[Field, ...]


class Arming(Struct, frozen=True, tag="arming"):
    """A counter awaits its threshold."""

    field: Field


class PickedCard(Struct, frozen=True, tag="holding"):
    """A card of a very varied deck has been picked, and is about to be placed or used."""

    card: str


Step = Upkeep | Answer | JointAttack | Arming | PickedCard
PRIVATE_STEPS = (JointAttack, Arming, PickedCard)


class TurnActions(Struct, frozen=True, omit_defaults=True):
    """What the active player has done so far this turn. All of it is public."""

    acted: bool = False  # Anything but arming.
    used_effect: bool = False
    strategies: tuple[str, ...] = ()
    repaired: Literal["", "ship", "mothership"] = ""
    take_backs: int = 0
    # These two are counted only where a planet limits them.
    planet_damage: int = 0
    fusions: int = 0


class State(Struct, omit_defaults=True):
    card_set: str
    beginner: bool
    ask: bool  # Counters are not armed: their owner is asked each time.
    sides: list[Side]
    turn: int = 0
    tally: TurnActions = TurnActions()
    rearmed: tuple[Field, ...] = ()  # The counters that have been set this turn. Secret.
    step: Step | None = None
    idle_turns: int = 0
    ending: Ending = ""

    @property
    def cards(self) -> Cards:
        return SETS[self.card_set]

    @property
    def active(self) -> int:
        return self.turn % 2

    @property
    def own(self) -> Side:
        """The side whose turn it is."""
        return self.sides[self.turn % 2]

    @property
    def enemy(self) -> Side:
        return self.sides[1 - self.turn % 2]

    @property
    def in_setup(self) -> bool:
        return self.turn < FIRST_TURN

    @property
    def battle(self) -> tuple[Field, ...]:
        return battle_zone(self.beginner)

    def planet_card(self, seat: int) -> Card:
        return SETS[self.card_set][self.sides[seat].fields["P"].cards[0]]

    def record(self, **done: Any) -> None:
        self.tally = replace(self.tally, **done)

    def copy(self) -> "State":
        sides = [replace(side, fields={**side.fields}, thresholds={**side.thresholds}) for side in self.sides]
        return replace(self, sides=sides)


def battle_zone(beginner: bool) -> tuple[Field, ...]:
    return BATTLE[:4] if beginner else BATTLE


def without(pile: tuple[str, ...], slug: str) -> tuple[str, ...]:
    """The pile less one copy of a card."""
    index = pile.index(slug)
    return pile[:index] + pile[index + 1 :]
