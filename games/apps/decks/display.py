"""What the deck pages show of a deck and of a card."""

from collections import Counter
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.apps.tables.updates import html_of
from games.core.regions import Region
from games.titles.planetoria.board.faces import printed
from games.titles.planetoria.rules import decks
from games.titles.planetoria.rules.components import Card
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
    def showpieces(self) -> list[Card]:
        """The planet, the mothership and the two biggest ships, which stand for the deck in a list."""
        cards = [entry.card for entry in self.entries if entry.card.kind != "strategy"]
        return sorted(cards, key=lambda card: (card.level > 0, -card.level))[:4]


def _drawn(card: Card) -> SafeString:
    return html_of(Region("card", "planetoria/cards.jinja:full", face=printed(card)), ids=False)


def summarise(copies: Counter[str]) -> Summary:
    ships, strategies = decks.points(copies, "ship", NEWEST), decks.points(copies, "strategy", NEWEST)
    gauges = [
        Gauge("Ship points", ships, decks.MAX_POINTS, ships <= decks.MAX_POINTS),
        Gauge("Strategy points", strategies, decks.MAX_POINTS, strategies <= decks.MAX_POINTS),
        Gauge("Cards", copies.total(), decks.MAX_CARDS, decks.MIN_CARDS <= copies.total() <= decks.MAX_CARDS),
    ]
    entries = [Entry(NEWEST[slug], number) for slug, number in copies.items()]
    return Summary(entries, gauges, decks.problems(copies, NEWEST))
