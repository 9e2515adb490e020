"""What a card shows, as printed and as it lies on a field."""

from functools import cache
from typing import NamedTuple

from games.core.wording import gettext as _
from games.core.wording import gettext_noop, pgettext
from games.titles.planetoria.rules.card_text import (
    GLOSSARY,
    beginner_text,
    card_text,
    keywords,
    kind_name,
    name_of,
)
from games.titles.planetoria.rules.combat import attack_of
from games.titles.planetoria.rules.components import Ability, Card, Word
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import Piece

DASH = "–"  # A value printed as "----".
MAX_TIP_LENGTH = 190  # A longer tip would not fit between the lit places on a phone.
# Not every browser has a dictionary to break words by.
# Translators: Each word of a card's name that is wider than a phone's field, with a hyphen at its break.
SYLLABLES = gettext_noop("Shield-wright World-breaker")
SHORT_EFFECTS: dict[Word, str] = {
    "hit": gettext_noop("Hit %(amount)d"),
    "pierce": gettext_noop("Pierce %(amount)d"),
    "jam": gettext_noop("Jam"),
    "weaken": gettext_noop("Weaken %(amount)d"),
    "corrode": gettext_noop("Corrode %(amount)d"),
    "cure": gettext_noop("Repair"),
    "heal": gettext_noop("Heal %(amount)d"),
    "shield": gettext_noop("Shield %(amount)d"),
    "boost": gettext_noop("Boost %(amount)d"),
    "plus": gettext_noop("Attach"),
    "gain": gettext_noop("Gain %(amount)d"),
    "drain": gettext_noop("Drain %(amount)d"),
    "fuse": gettext_noop("Fuse"),
    "cancel": gettext_noop("Cancel it"),
    "reveal": gettext_noop("Turn up"),
    "purge": gettext_noop("Purge"),
    "salvage": gettext_noop("Salvage"),
}


class Value(NamedTuple):
    name: str  # Attack, shield or life.
    text: str
    state: str = ""  # "raised", "lowered" or "broken".


class Mark(NamedTuple):
    icon: str
    text: str
    meaning: str


class Face(NamedTuple):
    card: Card  # Of a fused ship, the first.
    name: str
    art: tuple[str, ...]
    values: tuple[Value, ...]
    label: str  # Its name and values, for a screen reader.
    notes: tuple[str, ...]  # Its text, its marks and the terms in its text, in that order.
    marks: tuple[Mark, ...] = ()
    modification: str = ""
    shielded: bool = False
    beginner: bool = False

    @property
    def classes(self) -> str:
        card = self.card
        return f"pl-card pl-{card.species.lower()} pl-{card.kind} pl-level-{card.level}"

    @property
    def hyphenated(self) -> str:
        return hyphenated(self.name)

    @property
    def has_long_name(self) -> bool:
        """Whether its name takes two lines on a small card."""
        return self.hyphenated != self.name or (" " in self.name and len(self.name) > 9)

    @property
    def type_line(self) -> str:
        card = self.card
        places = {"species": _(card.species), "kind": kind_name(card.kind), "level": card.level}
        if card.level:
            return _("%(species)s %(kind)s, level %(level)d") % places
        return _("%(species)s %(kind)s") % places

    @property
    def keywords(self) -> list[str]:
        return keywords(self.card)

    @property
    def conditions(self) -> list[str]:
        """The keywords that a small card shows in no other way."""
        return keywords(self.card, conditions_only=True)

    @property
    def text(self) -> str:
        return card_text(self.card, beginner=self.beginner)

    @property
    def full_text(self) -> str:
        """As printed, for both variants."""
        return f"{card_text(self.card)} {beginner_text(self.card)}".strip()

    @property
    def role(self) -> str:
        """What a strategy does, in a word."""
        if self.card.counter:
            return pgettext("keyword", "Counter")
        return short_effect(self.card.use) if self.card.use else pgettext("keyword", "Bonus")

    @property
    def tip(self) -> str:
        """As many of its notes as fit. The close-up of its side has them all."""
        has_room = len(self.label) + len(self.text) + 2 <= MAX_TIP_LENGTH
        tip = f"{self.label if has_room else self.name}."
        for note in self.notes:
            if len(tip) + len(note) < MAX_TIP_LENGTH:
                tip = f"{tip} {note}"
        return tip


def hyphenated(name: str) -> str:
    broken = _broken_words(_(SYLLABLES))
    return " ".join(broken.get(word, word) for word in name.split())


@cache
def _broken_words(syllables: str) -> dict[str, str]:
    return {word.replace("-", ""): word.replace("-", "\N{SOFT HYPHEN}") for word in syllables.split()}


def short_effect(ability: Ability) -> str:
    word, amount = ability.effects[0][:2]
    return _(SHORT_EFFECTS[word]) % {"amount": amount}


def _texts(cards: list[Card], *, beginner: bool = False) -> list[str]:
    texts = [card_text(card, beginner=beginner) for card in cards]
    texts += [f"{', '.join(words)}." for card in cards if (words := keywords(card))]
    return [*dict.fromkeys(filter(None, texts))]


def _terms(cards: list[Card]) -> list[str]:
    words = (word for card in cards for ability in card.abilities for word in ability.amounts)
    return [_(GLOSSARY[word]) for word in dict.fromkeys(words) if word in GLOSSARY]


def printed(card: Card) -> Face:
    numbers = {"attack": card.attack, "shield": card.shield, "life": card.life}
    shown = {"strategy": (), "planet": ("shield", "life")}.get(card.kind, tuple(numbers))
    values = tuple(Value(name, DASH if numbers[name] is None else str(numbers[name])) for name in shown)
    words = {
        "attack": _("attack %(amount)d") % {"amount": card.attack} if card.attack else _("no attack"),
        "shield": _("shield %(amount)d") % {"amount": card.shield} if card.shield else _("no shield"),
        "life": _("life %(amount)d") % {"amount": card.life},
    }
    kind = kind_name(card.kind)
    if card.level:
        kind = _("%(kind)s of level %(level)d") % {"kind": kind, "level": card.level}
    label = ", ".join([_(card.name), kind, *(words[name] for name in shown)])
    return Face(card, _(card.name), (card.slug,), values, label, (*_texts([card]), *_terms([card])))


def in_play(
    card_set: str, piece: Piece, fleet_bonus: int, threshold: int | None, *, beginner: bool = False
) -> Face:
    """`threshold` is 0 for a disarmed counter, and None if there is none to show."""
    cards = [SETS[card_set][slug] for slug in piece.cards]
    values, numbers = _values(piece, fleet_bonus, printed_attack=sum(card.attack or 0 for card in cards))
    marks = _marks(piece, cards, threshold)
    name = name_of(piece.cards)
    states = ([] if piece.face_up else [_("face down")]) + ([_("spent")] if piece.spent else [])
    notes = [mark.meaning for mark in marks if mark.meaning]
    if piece.modification:
        notes.append(_("It carries %(card)s.") % {"card": name_of([piece.modification])})
    return Face(
        cards[0],
        name,
        piece.cards,
        values,
        ", ".join([name, *numbers, *states]),
        (*_texts(cards, beginner=beginner), *notes, *_terms(cards)),
        marks,
        piece.modification,
        shielded=piece.shield > 0,
        beginner=beginner,
    )


def _values(piece: Piece, fleet_bonus: int, printed_attack: int) -> tuple[tuple[Value, ...], list[str]]:
    """The values to draw, and the same in words."""
    if piece.kind == "strategy":
        return (), []
    attack = attack_of(piece, fleet_bonus)
    change = "raised" if attack > printed_attack else "lowered" if attack < printed_attack else ""
    worn = "" if piece.shield == piece.max_shield else "lowered" if piece.shield else "broken"
    values = (
        Value("attack", DASH) if piece.attack is None else Value("attack", str(attack), change),
        Value("shield", DASH) if piece.max_shield is None else Value("shield", str(piece.shield), worn),
        Value("life", str(piece.life), "lowered" if piece.life < piece.max_life else ""),
    )
    words = [
        _("no attack") if piece.attack is None else _("attack %(amount)d") % {"amount": attack},
        _("no shield")
        if piece.max_shield is None
        else _("shield %(amount)d of %(most)d") % {"amount": piece.shield, "most": piece.max_shield},
        _("life %(amount)d of %(most)d") % {"amount": piece.life, "most": piece.max_life},
    ]
    first = 1 if piece.kind == "planet" else 0
    return values[first:], words[first:]


def _numbered(icon: str, amount: int, meaning: str) -> Mark:
    return Mark(icon, str(amount), meaning % {"amount": amount})


def _marks(piece: Piece, cards: list[Card], threshold: int | None) -> tuple[Mark, ...]:
    unused = any(card.use and part not in piece.used for part, card in enumerate(cards))
    marks = (
        piece.jammed and Mark("jam", "", _("Jammed: it cannot attack.")),
        piece.weakened and _numbered("weaken", piece.weakened, _("Weakened by %(amount)d.")),
        piece.corroded and _numbered("corrode", piece.corroded, _("Corroded: −%(amount)d life a turn.")),
        piece.boost and _numbered("boost", piece.boost, _("Boosted by %(amount)d this turn.")),
        len(cards) > 1 and Mark("fused", "", _("Fused: it costs 2 upkeep.")),
        threshold and _numbered("armed", threshold, _("Armed with threshold %(amount)d.")),
        threshold == 0 and Mark("disarmed", pgettext("disarmed", "off"), _("Disarmed: it will not fire.")),
        unused and piece.kind != "strategy" and Mark("effect", "", ""),
    )
    return tuple(mark for mark in marks if mark)
