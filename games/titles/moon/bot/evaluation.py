"""How good a position is for a seat, in points ahead of its best rival."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import exp

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Weights
from games.titles.moon.bot.estimates import ESTIMATORS
from games.titles.moon.bot.estimates.estimator import Outlook
from games.titles.moon.rules import claims, moves, rounds, scoring
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, LEVELS, SOLO_ROUNDS
from games.titles.moon.rules.state import Draft, Mark, Public, Sheet, State
from games.titles.moon.rules.zones import ANY_NUMBER, Zone, gaps, marks_in, overlap, windows

WEIGHTS: Weights = {
    "mission": 0.7,  # Times a mission's reward, times the square of its progress.
    "rival": 1.0,
    "step": 2.0,  # An action or a bonus that is still to be placed.
    "wild": 2.5,
    "solo_bonus": 3.2,  # In units of a card's worth to ASTRA.
    **{name: weight for estimator in ESTIMATORS.values() for name, weight in estimator.weights.items()},
}
DECIDED = 1000.0
DRAWS = 14  # About how many numbers a gap gets to choose from, over a game.
# A place for a number is not worth trying if it wastes this many more spaces than the best.
WASTE_MARGIN = 1.0

# Each number's share of the cards, evened out a little, since a gap can use a common number only once.
SHARES = [
    (sum(card.number == number for card in CARDS) / len(CARDS) + 1 / len(ANY_NUMBER)) / 2
    if any(card.number == number for card in CARDS)
    else 0.005
    for number in ANY_NUMBER
]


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


def evaluate(state: State, seat: SeatNumber, weights: Weights) -> float:
    public, draft = state.public, state.drafts[seat]
    adventure, sheet = ADVENTURES[public.adventure], draft.sheet
    scores = scoring.totals(rounds.preview(public, seat, draft))
    score = scores.pop(seat)
    lead = score - max(scores)
    if public.phase == "over":
        return lead + (DECIDED if scoring.standing(public).places[seat] == 1 else -DECIDED)
    if adventure.ends_game(sheet):
        return lead + (DECIDED if lead >= 0 else -DECIDED) / 2  # The rivals' last move is still to be seen.

    estimator = ESTIMATORS[public.adventure]
    time = max(1 - public.round / estimator.usual_rounds, 0.1)
    outlook = Outlook(time, ease(adventure.zones(sheet), sheet.spaces), weights)
    return (
        score
        + estimator.points_to_come(sheet, outlook)
        + weights["mission"] * _missions_in_reach(adventure, public, sheet)
        + weights["step"] * sum(each.verb in (*adventure.questions, "shift") for each in draft.decisions)
        + weights["wild"] * min(moves.wilds_left(adventure, sheet), 6 * time)
        - (_astra(adventure, public, draft, weights) if public.solo else weights["rival"] * max(scores))
    )


def _missions_in_reach(adventure: Adventure, public: Public, sheet: Sheet) -> float:
    worth = 0.0
    for key in public.missions:
        if key not in sheet.missions:
            mission = adventure.missions[key]
            worth += claims.mission_reward(public, key) * min(mission.progress(sheet) / mission.goal, 1) ** 2
    return worth * ESTIMATORS[public.adventure].mission_points


def _astra(adventure: Adventure, public: Public, draft: Draft, weights: Weights) -> float:
    """ASTRA's points with this round's card, less what the solo bonuses in hand will keep from it."""
    cards = [*public.astra]
    if draft.gift is not None and not draft.withheld:
        cards.append(public.showing[draft.gift])
    usable = min(moves.solo_bonuses(public, draft), SOLO_ROUNDS - public.round)
    worth = LEVELS[public.level].worth(cards) - weights["solo_bonus"] * usable
    return adventure.astra_score(public.level, []) + ESTIMATORS[public.adventure].astra_rate * worth


def worth_trying(state: State, seat: SeatNumber) -> list[Move]:
    """The legal moves, less those that spoil a zone for nothing or pass up a mission."""
    public, draft = state.public, state.drafts[seat]
    legal = rounds.legal_moves(public, seat, draft)
    if public.phase == "claim" and len(legal) > 1 and len(draft.sheet.missions) < 2:
        return legal[1:]  # Only a third mission can be worth declining, since it ends the game.
    writes = [move for move in legal if move.startswith("write")]
    if not writes:
        return legal
    room = room_gained(ADVENTURES[public.adventure], draft.sheet, writes)
    enough = max(room.values()) - WASTE_MARGIN
    return [move for move in legal if room.get(move, enough) >= enough]


def room_gained(adventure: Adventure, sheet: Sheet, writes: Sequence[Move]) -> dict[Move, float]:
    """How each move changes the sheet's total ease. Only the gaps that it splits need to be looked at."""
    zones = adventure.zones(sheet)
    allowed, chances = windows(zones, sheet.spaces), ease(zones, sheet.spaces)
    gaps_of = defaultdict(list)
    for zone in zones:
        for places, numbers in gaps(marks_in(zone, sheet.spaces)):
            in_gap = [chances[zone[place]] for place in places]
            for index, place in enumerate(places):
                gaps_of[zone[place]].append((in_gap, index, numbers))

    def gain(space: int, number: int) -> float:
        total = 1 - chances[space]
        for in_gap, index, numbers in gaps_of[space]:
            before = _gap_ease(len(in_gap), numbers.start, numbers.stop)
            if below := in_gap[:index]:
                total += sum(below) * (_gap_ease(len(below), numbers.start, number) / before - 1)
            if above := in_gap[index + 1 :]:
                total += sum(above) * (_gap_ease(len(above), number + 1, numbers.stop) / before - 1)
        return total

    gains = {}
    for move in writes:
        pair, space = moves.read_write_move(adventure, move)
        gains[move] = max(gain(space, n) for n in overlap(moves.numbers_of(adventure, pair), allowed[space]))
    return gains
