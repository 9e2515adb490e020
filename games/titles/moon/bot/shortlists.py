"""The moves that are worth trying. A turn has hundreds, and most spoil a zone for nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, lru_cache
from math import exp

from games.core.engine import Move, SeatNumber
from games.titles.moon.bot.judge import Judge
from games.titles.moon.bot.judges import JUDGES
from games.titles.moon.bot.outlook import PLAIN
from games.titles.moon.rules import moves, rounds
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.state import Draft, Mark, Sheet, State
from games.titles.moon.rules.zones import ANY_NUMBER, Zone, gaps, marks_in, overlap

DRAWS = 14  # About how many numbers a gap gets to choose from, over a game.
# Each number's share of the cards, evened out a little, since a gap can use a common number only once.
SHARES = [(share + 1 / len(ANY_NUMBER)) / 2 if share else 0.005 for share in PLAIN.shares]
NARROW_WASTE = 1.0  # The most spaces that a move of `easy` may waste beyond the best.
SHIFTS = 2  # How many of an astronaut's numbers are tried in one space.


def shortlist(state: State, seat: SeatNumber, *, narrow: bool) -> list[Move]:
    public, draft = state.public, state.drafts[seat]
    judge, legal = JUDGES[public.adventure], rounds.legal_moves(public, seat, draft)
    if len(legal) == 1:
        return legal
    if public.phase == "claim" and not draft.decisions:
        return legal[1:] if len(draft.sheet.missions) < 2 else legal  # Only a third ends the game.
    if draft.verb == "write":
        dropped = {*_poor_writes(judge, draft, legal, narrow)}
        if "error" not in legal:  # A wild is too dear for these, unless it avoids an error.
            dropped |= {"wild astronaut", "wild planning"}
    elif draft.verb == "shift":
        gain = room_gained(judge.adventure, draft.sheet)
        return sorted(legal, key=lambda move: -gain(draft.space, int(move.split()[1])))[:SHIFTS]
    else:
        dropped = {*_repeated_xs(judge, draft.sheet, legal)}
        kept = judge.shortlist(public, draft, [move for move in legal if move not in dropped])
        return judge.narrowed(public, draft, kept) if narrow else kept
    return [move for move in legal if move not in dropped]


def _poor_writes(judge: Judge, draft: Draft, legal: list[Move], narrow: bool) -> Iterator[Move]:
    """All but the few places for each pair that leave most room."""
    adventure, writes = judge.adventure, [move for move in legal if move.startswith("write ")]
    if not writes or not adventure.zones(draft.sheet):
        return
    allowed, gain = adventure.windows(draft.sheet), cache(room_gained(adventure, draft.sheet))
    ranked = []
    for move in writes:
        numbers, space, kind = _read_write(judge, move)
        if len(numbers) == 1:
            ranked.append((gain(space, numbers.start), kind, move))
        else:
            ranked.append((max([gain(space, n) for n in overlap(numbers, allowed[space])]), kind, move))
    ranked.sort(key=lambda each: -each[0])
    waste, places = judge.waste, judge.places
    if narrow or draft.wild:  # A wild is tried with each action, which multiplies the moves.
        waste, places = waste * 2 / 3, places // 2
    if narrow:
        waste = min(waste, NARROW_WASTE)
    enough, tried = ranked[0][0] - waste, Counter[Hashable]()
    for room, kind, move in ranked:
        if room < enough or tried[kind] >= places:
            yield move
        else:
            tried[kind] += 1


@lru_cache(maxsize=20_000)
def _read_write(judge: Judge, move: Move) -> tuple[range, int, Hashable]:
    pair, space = moves.read_write_move(judge.adventure, move)
    return moves.numbers_of(judge.adventure, pair), space, (pair, judge.purpose(pair.action, space))


def _repeated_xs(judge: Judge, sheet: Sheet, legal: list[Move]) -> Iterator[Move]:
    """An X limits no number, so the spaces of one gap differ only in what else they are good for."""
    if xs := [move for move in legal if move.startswith("x ")]:
        adventure, seen = judge.adventure, set()
        allowed = adventure.windows(sheet)
        for move in xs:
            space = adventure.spaces.index(move.removeprefix("x "))
            if (kind := (allowed[space], judge.part(sheet, space))) in seen:
                yield move
            seen.add(kind)


@cache
def _gap_ease(size: int, start: int, stop: int) -> float:
    return 1 - exp(-DRAWS * sum(SHARES[start:stop]) / size)


@lru_cache(maxsize=20_000)
def _ease_by_place(marks: tuple[Mark, ...]) -> tuple[tuple[int, float], ...]:
    return tuple(
        (place, _gap_ease(len(places), numbers.start, numbers.stop))
        for places, numbers in gaps(marks)
        for place in places
    )


def ease(zones: Sequence[Zone], spaces: Sequence[Mark]) -> list[float]:
    """For each space, a rough chance that it gets filled, from the cards for each space of its gap."""
    chances = [1.0] * len(spaces)
    for zone in zones:
        for place, chance in _ease_by_place(marks_in(zone, spaces)):
            chances[zone[place]] *= chance
    return chances


def room_gained(adventure: Adventure, sheet: Sheet) -> Callable[[int, int], float]:
    """How a space and a number change the sheet's total ease. Only the gaps that they split are looked at."""
    zones = adventure.zones(sheet)
    chances, gaps_of = ease(zones, sheet.spaces), defaultdict(list)
    for zone in zones:
        for places, numbers in gaps(marks_in(zone, sheet.spaces)):
            in_gap = [chances[zone[place]] for place in places]
            before, below, total = _gap_ease(len(places), numbers.start, numbers.stop), 0.0, sum(in_gap)
            for index, (place, chance) in enumerate(zip(places, in_gap, strict=True)):
                sides = index, below, len(places) - index - 1, total - below - chance
                gaps_of[zone[place]].append((*sides, numbers, before))
                below += chance

    def gain(space: int, number: int) -> float:
        total = 1 - chances[space]
        for lower, below, higher, above, numbers, before in gaps_of[space]:
            if lower:
                total += below * (_gap_ease(lower, numbers.start, number) / before - 1)
            if higher:
                total += above * (_gap_ease(higher, number + 1, numbers.stop) / before - 1)
        return total

    return gain
