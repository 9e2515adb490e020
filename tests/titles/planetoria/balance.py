"""The starters in docs/performance.md: `python -m tests.titles.planetoria.balance [GAMES A PAIRING]`."""

import sys
from collections import defaultdict
from itertools import combinations
from statistics import mean, median
from typing import NamedTuple

from games.core.bots.selfplay import play_game, win_shares
from games.core.bots.simple import easy
from games.core.engine import records
from games.titles.planetoria.bot import HEURISTICS
from games.titles.planetoria.rules import GAME


class Played(NamedTuple):
    decks: tuple[str, str]  # By seat.
    shares: list[float]
    planet_destroyed: bool
    rounds: int
    moves: tuple[str, ...]


def play_pairing(first, second, games):
    """`easy` against itself, with the decks changing seats each game."""
    for number in range(games):
        decks = (second, first) if number % 2 else (first, second)
        record = play_game(HEURISTICS, [easy, easy], f"balance-{first}-{second}-{number}", kits=decks)
        state = records.replay(GAME, record).state
        moves = tuple(entry.move for entry in record.entries)
        yield Played(decks, win_shares(record), state.ending == "planet", state.turn // 2, moves)


def measure(games):
    return {pair: [*play_pairing(*pair, games)] for pair in combinations(GAME.kits, 2)}


def deck_shares(played):
    shares = defaultdict(list)
    for game in played:
        for deck, share in zip(game.decks, game.shares, strict=True):
            shares[deck].append(share)
    return {deck: mean(won) for deck, won in shares.items()}


def row(title, played, first_deck_wins):
    cells = [
        title,
        len({game.moves for game in played}),
        first_deck_wins,
        f"{mean(game.shares[0] for game in played):.0%}",
        f"{mean(game.planet_destroyed for game in played):.0%}",
        f"{median(game.rounds for game in played):g}",
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def piece_event(pairings):
    everything = [game for played in pairings.values() for game in played]
    wins = "First-named deck wins | First seat wins"
    print(f"| Pairing | Distinct games | {wins} | Planet destroyed | Median rounds |")
    print("| --- " * 6 + "|")
    for (first, second), played in pairings.items():
        print(row(f"{first} – {second}", played, f"{deck_shares(played)[first]:.0%}"))
    print(row("All", everything, ""))
    print("\n| Deck | Wins |\n| --- | --- |")
    for deck, share in deck_shares(everything).items():
        print(f"| {deck} | {share:.0%} |")


if __name__ == "__main__":
    piece_event(measure(int(sys.argv[1]) if sys.argv[1:] else 50))
