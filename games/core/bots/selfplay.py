"""Seeded games between bots."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from games.core.engine import records
from games.core.engine.chance import SeededChance
from games.core.engine.game import Kit, Move, SeatNumber
from games.core.engine.match import Entry, Match
from games.core.engine.records import Record
from games.core.heuristics import AnyHeuristics

Bot = Callable[[AnyHeuristics, Any, SeatNumber, Random], Move]  # From a seat's view, and that seat.


def play_game(
    heuristics: AnyHeuristics,
    bots: Sequence[Bot],
    seed: str,
    options: Mapping[str, object] | None = None,
    kits: Sequence[Kit] | None = None,
    until: Callable[[Any], bool] | None = None,
) -> Record:
    """One game with a bot in each seat. Without kits, each seat draws a ready-made one.

    It stops, with no result, at the first state for which `until` holds.
    """
    game, rng = heuristics.game, Random(f"bots:{seed}")
    settled = game.settle(len(bots), options or {})
    kits = kits or [rng.choice([*game.kits.values()] or [""]) for _ in bots]
    kits = [game.check_kit(kit, settled) for kit in kits]
    match = Match.start(game, kits, settled, SeededChance(seed))
    entries: list[Entry] = []
    while (waiting := match.to_move) and not (until and until(match.state)):
        if len(entries) == records.MAX_ENTRIES:
            raise RuntimeError(f"Game {seed!r} has not ended after {len(entries):,} moves.")
        seat = rng.choice(waiting)
        entries.append(Entry(seat=seat, move=bots[seat](heuristics, game.view(match.state, seat), seat, rng)))
        match.apply(entries[-1])
    return Record(
        format=records.FORMAT,
        game=game.slug,
        rules=game.rules_version,
        options=settled,
        kits=kits,
        seed=seed,
        entries=entries,
        result=match.result(),
    )


def play_series(
    heuristics: AnyHeuristics,
    bots: Sequence[tuple[str, Bot]],
    games: int,
    seed: int | str,
    options: Mapping[str, object] | None = None,
) -> Iterator[Record]:
    """Games in which the named bots move on by one seat each time."""
    for number in range(games):
        names, seated = zip(*(bots[(seat + number) % len(bots)] for seat in range(len(bots))), strict=True)
        record = play_game(heuristics, seated, f"{seed}-{number}", options)
        record.players = [*names]
        yield record


def win_shares(record: Record) -> list[float]:
    """Each seat's share of the win."""
    assert record.result is not None
    places = record.result.places
    return [1 / places.count(1) if place == 1 else 0.0 for place in places[: len(record.kits)]]
