"""Dice and shuffles that anyone can check once the seed is shown."""

import hashlib
import hmac
import secrets
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TypeVar

Card = TypeVar("Card", bound=int | str)


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    """The hash that is shown from the start, and that the seed must match at the end."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance(ABC):
    """A game's only source of randomness. A move that touches it cannot be undone."""

    used = 0  # How many rolls, shuffles and draws this object has given.

    @abstractmethod
    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""

    @abstractmethod
    def shuffle(self, name: str, cards: Iterable[Card]) -> list[Card]:
        """The cards in a new order. Give each shuffle of a game its own name."""

    def draw(self, pile: list[Card]) -> Card:
        """Take the top card, which is the list's last."""
        self.used += 1
        return pile.pop()


class SeededChance(Chance):
    """Rolls and shuffles from HMAC-SHA256 under the table's seed, the same on every Python.

    >>> chance = SeededChance("seed")
    >>> chance.roll(), chance.roll(), chance.rolls
    (5, 4, 2)
    """

    def __init__(self, seed: str, rolls: int = 0) -> None:
        self.seed = seed
        self.rolls = rolls

    def _hash(self, message: str) -> int:
        return int.from_bytes(hmac.digest(self.seed.encode(), message.encode(), "sha256"))

    def roll(self, sides: int = 6) -> int:
        self.used += 1
        self.rolls += 1
        return self._hash(f"roll:{self.rolls}") % sides + 1

    def shuffle(self, name: str, cards: Iterable[Card]) -> list[Card]:
        self.used += 1
        copies: Counter[Card] = Counter()

        def position(card: Card) -> int:
            copies[card] += 1  # Copies of a card are numbered, or they would hash alike and end up together.
            return self._hash(f"shuffle:{name}:{card}:{copies[card]}")

        return sorted(cards, key=position)


class SampledChance(Chance):
    """Rolls and shuffles for a bot's simulations, independent of the table's seed."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def roll(self, sides: int = 6) -> int:
        self.used += 1
        return int(self.rng.random() * sides) + 1

    def shuffle(self, name: str, cards: Iterable[Card]) -> list[Card]:
        self.used += 1
        pile = list(cards)
        self.rng.shuffle(pile)
        return pile
