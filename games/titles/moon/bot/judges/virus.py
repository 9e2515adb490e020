"""The features that predict the final score of a sheet of The Virus."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import combinations, pairwise
from math import exp

from games.core.engine import Move
from games.titles.moon.bot.judge import Judge, Reading
from games.titles.moon.bot.odds import ROOM_VALUES, room
from games.titles.moon.bot.outlook import PLAIN, Outlook
from games.titles.moon.rules.adventures.virus import sheet as virus
from games.titles.moon.rules.adventures.virus.sheet import (
    ACTIVE,
    CLOSED,
    FLOORS,
    HOMES,
    PLANTS,
    QUARTERS,
    SPACES,
    TANKS,
    WALKWAY_NAMES,
    WATER,
    ZONES,
    Harvest,
    exits,
    quarter_of,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Draft, Public, Sheet
from games.titles.moon.rules.zones import gaps, marks_in

TANK_SPACES = frozenset(quarter.tank for quarter in QUARTERS if quarter.tank is not None)
WALKWAYS_TRIED = 3
OUT_OF_REACH = 20  # Steps, for a mission that needs something which is lost.


def _walkways_of(quarters: tuple[int, ...]) -> frozenset[int]:
    return frozenset(walkway for quarter in quarters for walkway in exits(())[quarter])


# For each quarantine mission, the sets of walkways that meet it without much waste.
QUARANTINES = {
    "B1": [ways for three in combinations(range(len(QUARTERS)), 3) if len(ways := _walkways_of(three)) <= 9],
    "B2": [_walkways_of((PLANTS.virus, WATER.virus))],
}


@lru_cache(maxsize=4_000)
def _to_close(key: str, closed: tuple[int, ...]) -> int:
    return min(len(walkways.difference(closed)) for walkways in QUARANTINES[key])


def _smooth_value(harvest: Harvest, count: float) -> float:
    """The track's points, as if they rose evenly between its thresholds."""
    for (low, below), (high, above) in pairwise([(0, 0), *harvest.points.items()]):
        if count <= high:
            return below + (above - below) * (count - low) / (high - low)
    return harvest.value(harvest.track.size)


def _to_come(harvest: Harvest, sheet: Sheet, places: float, cards: float) -> float:
    """The points that a track will still gain. Each step takes both a place and a card."""
    count = harvest.track.count(sheet)
    more = places * (1 - exp(-cards / places)) if places else 0
    # With little to come, a count between two thresholds is likely to stay there.
    return (_smooth_value(harvest, count + more) - harvest.value(count)) * min(0.3 + more, 1) * (more > 0)


def _exposure(home: int, empty: list[int], closed: tuple[int, ...]) -> float:
    """How much a virus threatens its neighbours. The emptier its home, the later it gets out."""
    return sum([min(empty[quarter], 3) for quarter in exits(closed)[home].values()]) / (3 + empty[home])


class VirusJudge(Judge):
    tracks = (PLANTS.track, WATER.track, virus.ASTRONAUTS, virus.PLANNING)
    rounds = 36
    waste = 2.0
    places = 2
    values = {
        **ROOM_VALUES,
        "short of few": (-0.2, -0.5),
        "short of some": (-0.7, -0.8, -0.8, -0.4),
        "short of many": (-0.7, -0.7, -0.6, -0.2),
        "gaps": (0.2, 0.1),
        "empty": (0.6, 0.6, 0.5, 0.1),
        "energy to use": 0.75,
        "plants to come": 0.9,
        "tanks to come": 0.9,
        "half wilds": (1.5, 0.3),
        "infections due": -1.5,
        "next propagation": (-0.4, -0.3),
        "exposure, active": -1.2,
        "exposure, inactive": -0.5,
    }

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        found = room(ZONES, sheet, outlook)
        features, spaces, closed = found.features, sheet.spaces, CLOSED.on(sheet)
        empty, circled = [quarter.empty(sheet) for quarter in QUARTERS], TANKS.on(sheet)
        filled_share = min(1.2 * outlook.rounds_left / max(sum(empty), 1), 1) ** 0.5

        loose, energy = virus.loose_viruses(sheet), min(outlook.cards[Action.ENERGY] / 8, 1)
        plants = tanks = 0.0
        energy_left, harvest_left = [], []
        for quarter, count in zip(QUARTERS, empty, strict=True):
            expected = (
                sum(found.chances[quarter.spaces.start : quarter.spaces.stop]) - len(quarter.spaces) + count
            )
            features["energy to use"] += quarter.energy.count(sheet) * expected * filled_share
            to_grow, to_charge = quarter.plants.left(sheet), quarter.energy.left(sheet)
            if count and to_charge and (written := quarter.written(sheet)):
                gain = min(to_charge, expected / 2) * (written + expected / 2)
                features["energy to come"] += gain * energy * written / len(quarter.spaces)
            if quarter.number in loose:
                features["energy at a virus"] += quarter.energy.count(sheet) * expected
            plants += min(to_grow, 0.7 * expected)
            steps = to_grow if to_grow <= count else OUT_OF_REACH
            if (tank := quarter.tank) is not None and tank not in circled:
                tanks += found.leeway[tank] ** 0.3 if spaces[tank] is None else 0
                steps += 2 if spaces[tank] is None else OUT_OF_REACH
            harvest_left.append(steps)
            energy_left.append(to_charge if count or not to_charge else OUT_OF_REACH)
        features["plants to come"] = _to_come(PLANTS, sheet, plants, 0.5 * outlook.cards[Action.PLANT])
        features["tanks to come"] = _to_come(WATER, sheet, tanks, 0.6 * outlook.cards[Action.WATER])
        features["plants left"], features["tanks left"] = plants, tanks
        features["half wilds"] = sum([track.count(sheet) % 2 for track in self.adventure.wild_tracks])

        inactive = [home for home in HOMES.values() if home not in loose]
        due = len(loose) - len(ACTIVE.on(sheet)) + virus.ERRORS_DUE.count(sheet)
        now = len(virus.strikes(sheet, loose, due)) if due else 0
        features["infections due"] = now + len(virus.LOSSES.on(sheet))
        features["next propagation"] = len(virus.strikes(sheet, loose, due + 1)) - now
        features["exposure, active"] = outlook.time_left**0.5 * sum(
            [_exposure(n, empty, closed) for n in loose]
        )
        features["exposure, inactive"] = outlook.time_left * sum(
            [_exposure(n, empty, closed) for n in inactive]
        )
        features["worst outbreak"] = len(virus.strikes(sheet, {*loose, *inactive}, 3))
        for walkway in closed:
            features[f"walkway {WALKWAY_NAMES[walkway]}"] = 1
        for state, homes in (("active", loose), ("inactive", inactive)):
            for home in homes:
                ways = sum([empty[quarter] > 0 for quarter in exits(closed)[home].values()])
                features[f"sealed, {state}"] += not ways
                features[f"exits, {state}"] += ways
                features[f"spaces at home, {state}"] += empty[home]
                features["exits, broken out"] += ways * (home in loose and not empty[home])
        features["viruses to come"] = len(inactive)
        features["alarms sounded"] = len(virus.SOUNDED.on(sheet))

        def by_floor(counts: list[int]) -> list[int]:
            return sorted([sum(counts[floor[0].number : floor[-1].number + 1]) for floor in FLOORS])

        return Reading(
            features,
            {
                "A1": 0.88 ** sum(sorted(empty)[:2]),
                "A2": 0.88 ** by_floor(empty)[0],
                "B1": 0.82 ** _to_close("B1", closed),
                "B2": 0.82 ** _to_close("B2", closed),
                "C1": 0.82 ** sum(by_floor(energy_left)[:2]),
                "C2": 0.86 ** sum(by_floor(harvest_left)[:2]),
            },
        )

    def pending(self, draft: Draft) -> float:
        return self.step_points * sum(
            each.verb not in ("write", "give", "infect") for each in draft.decisions
        )

    def rounds_to_fill(self, sheet: Sheet) -> float:
        return 0.8 * sheet.spaces.count(None)  # The viruses take the rest.

    def purpose(self, action: Action, space: int) -> Hashable:
        if action is Action.WATER and space in TANK_SPACES:
            return SPACES[space]
        return (
            quarter_of(space).number if action in (Action.ENERGY, Action.PLANT) else quarter_of(space).name[0]
        )

    def part(self, sheet: Sheet, space: int) -> Hashable:
        return quarter_of(space).number, space in TANK_SPACES

    def shortlist(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        if draft.verb == "infect":  # Trying every set of spaces would take too long.
            worths = _space_worths(draft.sheet)
            ranked = sorted(moves, key=lambda move: worths[SPACES.index(move.removeprefix("infect "))])
            return ranked[: 3 if len(virus.LOSSES.on(draft.sheet)) == 1 else 1]
        return moves

    def narrowed(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        if draft.verb != "close":
            return moves
        closing = [move for move in moves if move != "skip"]
        return sorted(closing, key=lambda move: _danger_after(public, draft.sheet, move))[:WALKWAYS_TRIED]


def _space_worths(sheet: Sheet) -> dict[int, float]:
    """For each empty space, a rough share of the cards that it could use. A tank counts extra."""
    worths = {}
    for zone in ZONES:
        for places, numbers in gaps(marks_in(zone, sheet.spaces)):
            share = PLAIN.share(numbers.start, numbers.stop) / len(places) if numbers else 0
            for place in places:
                worths[zone[place]] = share * (3 if zone[place] in TANK_SPACES else 1)
    return worths


def _danger_after(public: Public, sheet: Sheet, move: Move) -> float:
    """What is left to fear, and to do for a quarantine mission, once the move has closed its walkway."""
    closed = tuple(sorted((*CLOSED.on(sheet), WALKWAY_NAMES.index(move.removeprefix("close ")))))
    empty, loose = [quarter.empty(sheet) for quarter in QUARTERS], virus.loose_viruses(sheet)
    danger = sum(
        [_exposure(home, empty, closed) * (1 + (home in loose)) for home in {*loose, *HOMES.values()}]
    )
    return danger + sum([_to_close(key, closed) for key in public.missions if key in QUARANTINES])
