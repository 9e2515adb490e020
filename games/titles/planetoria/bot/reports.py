"""Games between decks, summed up as Markdown tables. Every share has its 95% interval."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import median

from games.core.bots.measuring import wilson
from games.titles.planetoria.bot.trials import NamedDeck, Played, wins_of
from games.titles.planetoria.rules.components import Cards
from games.titles.planetoria.rules.decks import read_deck


def share(outcomes: Iterable[float]) -> str:
    """
    >>> share([1, 1, 0.5, 0]), share([])
    ('62% of 4 (22 to 91%)', 'no games')
    """
    each = [*outcomes]
    if not each:
        return "no games"
    low, high = wilson(sum(each), len(each))
    return f"{sum(each) / len(each):.0%} of {len(each):,} ({100 * max(low, 0):.0f} to {high:.0%})"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (headings, ["---"] * len(headings), *rows))


def distinct(games: Iterable[Played]) -> list[Played]:
    """A game that repeats another, move for move, is no new evidence."""
    return [*{(*game.decks, *game.record.entries): game for game in games}.values()]


def summary(games: Sequence[Played]) -> str:
    rows = {
        "Distinct games": len(games),
        "Median rounds": f"{median(game.rounds for game in games):g}",
        "Over within 5 to 9 rounds": share(5 <= game.rounds <= 9 for game in games),
        "A planet destroyed": share(game.planet_destroyed for game in games),
        "The first seat wins": share(game.wins[0] for game in games),
        "A ship is repaired": share(game.ship_repaired for game in games),
        "A mothership attacks": share(game.mothership_attacked for game in games),
    }
    return table(("Measure", "Value"), rows.items())


def by_round(games: Iterable[Played]) -> str:
    kills = Counter((game.rounds, game.wins.index(1)) for game in games if game.planet_destroyed)
    rows = [
        (number, kills[number, 0], kills[number, 1]) for number in sorted({number for number, _ in kills})
    ]
    return table(("Planets destroyed in round", "By the first seat", "By the second"), rows)


def by_deck(decks: Iterable[NamedDeck], games: Sequence[Played]) -> str:
    return table(
        ("Deck", "Wins against others"), ((deck.name, share(wins_of(deck, games))) for deck in decks)
    )


def by_pairing(decks: Sequence[NamedDeck], games: Sequence[Played]) -> str:
    rows = []
    for first, second in (*combinations(decks, 2), *((deck, deck) for deck in decks)):
        if met := [game for game in games if {*game.decks} == {first, second}]:
            wins = share(wins_of(first, met)) if first != second else ""
            rounds = f"{median(game.rounds for game in met):g}"
            rows.append((f"{first.name} – {second.name}", wins, share(game.wins[0] for game in met), rounds))
    return table(("Pairing", "The first-named wins", "The first seat wins", "Median rounds"), rows)


def by_card(strong: Sequence[NamedDeck], games: Sequence[Played], cards: Cards) -> str:
    """Each card's wins where only one deck had it, and its place in the strong decks."""
    lists = {
        deck: read_deck(deck.kit, cards) for deck in {*strong, *(d for game in games for d in game.decks)}
    }
    used = {
        slug
        for g in games
        for deck, own in zip(g.decks, g.used, strict=True)
        if deck in strong
        for slug in own
    }
    rows = []
    for slug, card in cards.items():
        holders = ((game, [slug in lists[deck] for deck in game.decks]) for game in games)
        wins = [game.wins[has.index(True)] for game, has in holders if sum(has) == 1]
        rows.append(
            (card.name, share(wins), sum(slug in lists[d] for d in strong), "yes" if slug in used else "no")
        )
    total = f"{len(used)} of {len(cards)} cards ({len(used) / len(cards):.0%}) were used by a strong deck.\n"
    return (
        table(("Card", "Wins", f"In how many of {len(strong)} strong decks", "Used there"), rows)
        + "\n"
        + total
    )
