"""The dice and cards that came in a game, against what was to be expected."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.engine import records
from games.core.engine.chance import Card, SeededChance, seed_hash
from games.core.engine.game import AnyGame
from games.infra.pacing import checkpoint

SAMPLE_SIZE = 10  # How many rolls and cards the verification script prints.


class Count(NamedTuple):
    face: str
    observed: int
    expected: float


class Shuffle(NamedTuple):
    name: str
    cards: list[int | str]  # In their new order. The last is on top.


@dataclass(frozen=True)
class Source:
    """One kind of die, or the cards."""

    title: str
    counts: list[Count]
    margin: int | None = None  # For a die: how far a face's count strays in 19 games of 20, at most.

    @property
    def scale(self) -> float:
        return max(max(count.observed, count.expected) for count in self.counts)


@dataclass(frozen=True)
class Luck:
    sources: list[Source]
    first_rolls: list[tuple[int, int]]  # Each die's sides, and what it showed.
    first_shuffle: Shuffle | None


class TracingChance(SeededChance):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.rolled: list[tuple[int, int]] = []
        self.shuffles: list[Shuffle] = []
        self.drawn: list[tuple[int | str, Shuffle]] = []  # Each card, with the shuffle that placed it.

    def roll(self, sides: int = 6) -> int:
        self.rolled.append((sides, super().roll(sides)))
        return self.rolled[-1][1]

    def shuffle(self, name: str, cards: Iterable[Card]) -> list[Card]:
        pile = super().shuffle(name, cards)
        self.shuffles.append(Shuffle(name, [*pile]))
        return pile

    def draw(self, pile: list[Card]) -> Card:
        card = super().draw(pile)
        if shuffle := next((one for one in reversed(self.shuffles) if card in one.cards), None):
            self.drawn.append((card, shuffle))
        return card


def analyse(game: AnyGame, record: records.Record) -> Luck:
    """Play the record again from its seed, and count. Raises `RecordError` if these rules cannot."""
    chance = TracingChance(record.seed)
    for _step in records.steps(records.begin(game, record, chance), record):
        checkpoint()
    dice: dict[int, list[int]] = defaultdict(list)
    for sides, value in chance.rolled:
        dice[sides].append(value)
    sources = [_die(sides, values) for sides, values in dice.items()]
    if chance.drawn:
        sources.append(cards_drawn(game, chance.drawn))
    return Luck(
        sources, chance.rolled[:SAMPLE_SIZE], next((one for one in chance.shuffles if one.cards), None)
    )


def _die(sides: int, values: list[int]) -> Source:
    counts = [Count(str(face), values.count(face), len(values) / sides) for face in range(1, sides + 1)]
    deviation = math.sqrt(len(values) * (sides - 1)) / sides
    if sides == 2:
        title = ngettext("%(number)s coin toss", "%(number)s coin tosses", len(values))
    else:
        title = ngettext(
            "%(number)s roll of a %(sides)d-sided die",
            "%(number)s rolls of a %(sides)d-sided die",
            len(values),
        )
    return Source(title % {"number": intcomma(len(values)), "sides": sides}, counts, math.ceil(2 * deviation))


def cards_drawn(game: AnyGame, drawn: list[tuple[int | str, Shuffle]]) -> Source:
    """Any card of a shuffle was as likely as any other to lie where the drawn one lay."""
    observed = Counter(game.card_face(card) for card, _shuffle in drawn)
    expected: dict[str, float] = defaultdict(float)
    for _card, shuffle in drawn:
        for card in shuffle.cards:
            expected[game.card_face(card)] += 1 / len(shuffle.cards)
    faces = sorted(expected, key=lambda face: (not face.isdigit(), face.zfill(9) if face.isdigit() else face))
    title = ngettext("%(number)s card drawn", "%(number)s cards drawn", len(drawn))
    return Source(
        title % {"number": intcomma(len(drawn))},
        [Count(face, observed[face], expected[face]) for face in faces],
    )


def verification_script(seed: str, luck: Luck | None) -> tuple[str, str]:
    """A few lines of Python that work the game's first luck out again, and what they print."""
    code = [
        "import hashlib, hmac",
        "",
        f"seed = {seed.encode()!r}",
        "print(hashlib.sha256(seed).hexdigest())",
    ]
    output = [seed_hash(seed)]
    if luck and (luck.first_rolls or luck.first_shuffle):
        code += [
            "",
            "def luck(text):",
            "    return int(hmac.digest(seed, text.encode(), 'sha256').hex(), 16)",
        ]
    if luck and luck.first_rolls:
        code += [
            "",
            f"dice = {[sides for sides, _value in luck.first_rolls]}  # " + _("Their sides"),
            "print([luck(f'roll:{n}') % sides + 1 for n, sides in enumerate(dice, 1)])",
        ]
        output.append(str([value for _sides, value in luck.first_rolls]))
    if luck and luck.first_shuffle:
        name, cards = luck.first_shuffle
        code += [
            "",
            f"name, cards = {name!r}, {dict(Counter(sorted(cards)))}  # " + _("Their copies"),
            "copies = [(card, n + 1) for card in cards for n in range(cards[card])]",
            "pile = [(luck(f'shuffle:{name}:{card}:{n}'), card) for card, n in copies]",
            f"print([card for _, card in sorted(pile, reverse=True)[:{SAMPLE_SIZE}]])",
        ]
        output.append(str(cards[::-1][:SAMPLE_SIZE]))
    return "\n".join(code), "\n".join(output)
