"""Seeded games between decks, and what happened in each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.core.bots.selfplay import Bot, play_game, win_shares
from games.core.engine import Event, Kit, Move, Options, SeatNumber, records
from games.core.engine.records import Record
from games.core.heuristics import AnyHeuristics
from games.titles.planetoria.bot import HEURISTICS
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.state import LANDING, State
from games.titles.planetoria.rules.view import View


class NamedDeck(NamedTuple):
    name: str
    kit: Kit


STARTER_DECKS = tuple(NamedDeck(*starter) for starter in GAME.kits.items())


class Played(NamedTuple):
    """One game. Its pairs are by seat."""

    decks: Sequence[NamedDeck]
    record: Record
    wins: Sequence[float]  # Half each for a draw, and none if the game was stopped.
    rounds: int
    planets: Sequence[float]  # The share of its life that each has left.
    used: Sequence[set[str]]  # The cards that were put to work, which lying face down is not.
    ship_repaired: bool
    mothership_attacked: bool

    @property
    def planet_destroyed(self) -> bool:
        return not all(self.planets)


@dataclass
class Arena:
    """Plays games under one table's options. Each has a seed of its own."""

    options: Options
    seed: str
    on_game: Callable[[], object] = lambda: None
    count: int = 0

    def play(self, decks: Sequence[NamedDeck], bots: Sequence[Bot], last_round: int | None = None) -> Played:
        self.count += 1
        record = play_game(
            HEURISTICS,
            bots,
            f"{self.seed}-{self.count}",
            self.options,
            [deck.kit for deck in decks],
            until=None if last_round is None else lambda state: state.turn // 2 > last_round,
        )
        record.players = [deck.name for deck in decks]
        self.on_game()
        return _observe(decks, record)

    def pairing(self, first: NamedDeck, second: NamedDeck, bot: Bot, games: int) -> list[Played]:
        """The decks change seats each game."""
        return [self.play((second, first) if n % 2 else (first, second), (bot, bot)) for n in range(games)]


def with_suggested_opening(bot: Bot) -> Bot:
    def choose(heuristics: AnyHeuristics, view: View, seat: SeatNumber, rng: Random) -> Move:
        if view.in_setup:
            return "end" if view.tally.acted else "suggest"
        return bot(heuristics, view, seat, rng)

    return choose


def wins_of(deck: NamedDeck, games: Iterable[Played]) -> list[float]:
    """The deck's share of the win in each of its games against another deck."""
    return [game.wins[game.decks.index(deck)] for game in games if game.decks.count(deck) == 1]


def _observe(decks: Sequence[NamedDeck], record: Record) -> Played:
    match, used = records.begin(GAME, record), (set[str](), set[str]())
    repaired = attacked = False
    for _, events in records.steps(match, record):
        for event in events:
            if event.seat is None:
                continue
            used[event.seat].update(_put_to_work(match.state, event))
            repaired |= event.kind in ("repair", "remove-debuff") and event.facts["field"] in LANDING
            if event.kind == "attack":
                fields = match.state.sides[event.seat].fields
                attacked |= any(
                    f in fields and fields[f].kind == "mothership" for f in event.facts["attackers"]
                )
    planets = [side.fields["P"] for side in match.state.sides]
    for seat, planet in enumerate(planets):
        used[seat].update(planet.cards)
    wins = win_shares(record) if record.result else (0.0, 0.0)
    lives = [planet.life / planet.max_life for planet in planets]
    return Played(decks, record, wins, match.state.turn // 2, lives, used, repaired, attacked)


def _put_to_work(state: State, event: Event) -> list[str]:
    if event.kind in ("use", "counter"):
        return [*event.facts["cards"]]
    if event.kind in ("place", "turn-up", "launch"):
        shown = (state.cards[slug] for slug in event.facts["cards"])
        return [card.slug for card in shown if card.kind != "strategy" or card.fleet_bonus]
    return []
