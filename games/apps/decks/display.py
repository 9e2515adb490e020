"""What the deck pages show of a deck and of a card."""

from collections import Counter
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.apps.tables.updates import html_of
from games.core.regions import Region
from games.titles.planetoria.board.faces import printed
from games.titles.planetoria.rules import decks
from games.titles.planetoria.rules.card_text import kind_name
from games.titles.planetoria.rules.components import Card, Cards
from games.titles.planetoria.rules.sets import NEWEST


class Gauge(NamedTuple):
    label: str
    value: int
    most: int
    fits: bool


class Entry(NamedTuple):
    card: Card
    copies: int

    @property
    def name(self) -> str:
        return _(self.card.name)

    @property
    def kind(self) -> str:
        return kind_name(self.card.kind)

    @property
    def most(self) -> int:
        return decks.MAX_COPIES[self.card.level]

    @property
    def drawn(self) -> SafeString:
        return _drawn(self.card)


class Summary(NamedTuple):
    entries: list[Entry]
    gauges: list[Gauge]
    problems: list[str]

    @property
    def size(self) -> int:
        return sum(entry.copies for entry in self.entries)

    @property
    def showpieces(self) -> list[Card]:
        """The planet, the mothership and the two biggest ships, which stand for the deck in a list."""
        cards = [entry.card for entry in self.entries if entry.card.kind != "strategy"]
        return sorted(cards, key=lambda card: (card.level > 0, -card.level))[:4]


def _drawn(card: Card) -> SafeString:
    return html_of(Region("card", "planetoria/cards.jinja:full", face=printed(card)), ids=False)


def as_text(copies: Counter[str]) -> str:
    """The list in the reader's language."""
    return decks.write_deck(copies, NEWEST, translated=True)


def summarise(copies: Counter[str], cards: Cards = NEWEST) -> Summary:
    ships, strategies = decks.points(copies, "ship", NEWEST), decks.points(copies, "strategy", NEWEST)
    gauges = [
        Gauge(_("Ship points"), ships, decks.MAX_POINTS, ships <= decks.MAX_POINTS),
        Gauge(_("Strategy points"), strategies, decks.MAX_POINTS, strategies <= decks.MAX_POINTS),
        Gauge(
            _("Cards"), copies.total(), decks.MAX_CARDS, decks.MIN_CARDS <= copies.total() <= decks.MAX_CARDS
        ),
    ]
    entries = [Entry(cards.get(slug, NEWEST[slug]), number) for slug, number in copies.items()]
    return Summary(entries, gauges, decks.problems(copies, cards))
