"""The features that predict the final score of a sheet of The Colony."""

from collections import defaultdict
from functools import lru_cache
from math import exp, prod

from games.titles.moon.bot.judge import Features, Judge, Reading
from games.titles.moon.bot.odds import choice, crowding, in_time, odds_of
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.bot.supply import Supply, bits
from games.titles.moon.rules.adventures import colony
from games.titles.moon.rules.adventures.colony import (
    ANTENNA_SITES,
    COLUMNS,
    QUARTERS,
    ROWS,
    SPACES,
    TANK_SPACES,
    ZONES,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Mark, Sheet
from games.titles.moon.rules.zones import windows

# For each space, the nearest ones in its row and column that must hold less, and more.
LOWER = [[z[z.index(space) - 1] for z in ZONES if space in z[1:]] for space in range(len(SPACES))]
HIGHER = [[z[z.index(space) + 1] for z in ZONES if space in z[:-1]] for space in range(len(SPACES))]


def _leeway(spaces: tuple[Mark, ...], allowed: list[range], supply: Supply) -> list[float]:
    """By space, the share of the cards that leave a number for every empty space around it."""
    starts, stops = [window.start for window in allowed], [window.stop for window in allowed]
    empty = [space for space, mark in enumerate(spaces) if mark is None]
    for space in empty:
        for lower in LOWER[space]:
            if spaces[lower] is None and allowed[lower] and starts[lower] >= starts[space]:
                starts[space] = starts[lower] + 1
    for space in reversed(empty):
        for higher in HIGHER[space]:
            if spaces[higher] is None and allowed[higher] and stops[higher] <= stops[space]:
                stops[space] = stops[higher] - 1
    return [*map(supply.share, starts, stops)]


@lru_cache(maxsize=2_000)
def _grid(spaces: tuple[Mark, ...], outlook: Outlook) -> tuple[Features, int, list[float]]:
    """What the numbers alone show: features, the numbers that fit, and each space's chance to be filled."""
    allowed, supply = windows(ZONES, spaces), outlook.shifted
    features, fitting, chances = defaultdict(float, crowding(odds_of(ZONES, spaces, outlook))), 0, []
    for mark, window, leeway in zip(spaces, allowed, _leeway(spaces, allowed, supply), strict=True):
        if mark is None:
            share = supply.share(window.start, window.stop)
            fitting |= bits(window)
            features["no number fits"] += not share
            features["few numbers fit"] += exp(-8 * share)
            features["no leeway"] += not leeway
            features["little leeway"] += exp(-10 * leeway)
            features["some leeway"] += exp(-3 * leeway)
            chances.append(in_time((share + leeway) / 2, outlook))
        else:
            chances.append(1.0)
    return features, fitting, chances


def _best_of(gains: list[float], count: float) -> float:
    """The sum of the best so many, with a part of the next.

    >>> _best_of([2, 8, 4], 1.5)
    10.0
    """
    return sum(
        [gain * min(count - n, 1.0) for n, gain in enumerate(sorted(gains, reverse=True)) if n < count]
    )


class ColonyJudge(Judge):
    noise = 0.9
    tracks = (*colony.VALUES, colony.PLANNING, colony.ASTRONAUTS, *(it.greenhouses for it in QUARTERS))
    rounds = 32
    values = {
        "empty": (2.0, 2.0, 1.7, 0.3),
        "short of few": -0.9,
        "short of some": (-0.2, -1.4),
        "short of many": -2.3,
        "no number fits": -1.0,
        "little leeway": -0.9,
        "some leeway": -1.1,
        "error risk": -7.0,
        "planning": (-2.0, 0.0),
        "tunnels": 0.3,
        "quarters, by spaces": 1.0,
        "quarters, by chance": 0.2,
        "last greenhouse in reach": (5.0, 2.0),
        "antennas": (3.8, 0.3),
        "antenna value": (3.0, 0.0),
        "antennas, by value": (-0.85, -0.2),
        "antennas to come": (2.0, 1.6, 1.3, 0.2),
        "antennas to come, by value": 0.3,
        "plants": (2.7, 0.2),
        "plant value": (1.5, 0.0),
        "plants, by value": (-0.7, -0.1),
        "tanks": (1.0, 0.0),
    }

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        grid, fitting, chances = _grid(tuple(sheet.spaces), outlook)
        features: Features = defaultdict(float, grid | choice(fitting, sheet.errors, outlook))
        features["planning"] = colony.PLANNING.count(sheet)

        circled, distances = colony.ANTENNAS.on(sheet), colony.distances(colony.TUNNELS.on(sheet))
        reach = {
            site: 1.0 if number in circled else 0.9 * 0.55 ** distances[number]
            for number, site in enumerate(ANTENNA_SITES)
        }
        antennas = sum(colony.antennas_at(site) * chance for site, chance in reach.items() if chance < 1)
        features["linked antennas to fill"] = [*reach.values()].count(0.9)
        features["tunnels"] = len(colony.network(sheet))

        plants, tanks = 0.0, colony.TANKS.on(sheet)
        for quarter in QUARTERS:
            empty, left = len(quarter.spaces) - sheet.filled(quarter.spaces), quarter.greenhouses.left(sheet)
            plants += min(left, empty / 2)
            if not empty:
                continue
            bonus = quarter.bonus.on_offer(sheet)
            features["last greenhouse in reach"] += 0.5**left if 0 < left <= empty else 0
            features["quarters, by chance"] += bonus * prod(map(chances.__getitem__, quarter.spaces))
            features["quarters, by spaces"] += bonus * 0.7**empty
            features["quarters, on offer"] += bonus

        open_tanks = sum(chances[space] for space in TANK_SPACES if sheet.spaces[space] is None)
        rises = []
        for track, held, to_come, action in (
            (colony.PLANT_VALUE, colony.plants(sheet), plants, Action.PLANT),
            (colony.TANK_VALUE, len(tanks), open_tanks, Action.WATER),
            (colony.ANTENNA_VALUE, colony.antennas(sheet), antennas, Action.ROBOT),
        ):
            name, value = track.name, track.value(sheet)
            features[f"{name}s"], features[f"{name} value"] = held, value
            features[f"{name}s, by value"] = held * value
            features[f"{name}s to come"], features[f"{name}s to come, by value"] = to_come, to_come * value
            by_cards = min(to_come, outlook.cards[action] / 3)
            features[f"{name}s by cards"] = by_cards * value
            features[f"{name} next round"] = (
                min(to_come, 2) * (1 + value) * min(outlook.next_cards[action], 1.3)
            )
            if left := track.left(sheet):
                rises += [(held + by_cards) * (track.values[-1] - value) / left] * left
        features["values to rise"] = _best_of(rises, outlook.cards[Action.ENERGY] / 2.5)

        def lines(zones: list[tuple[int, ...]]) -> float:
            return prod(sorted(prod(map(chances.__getitem__, zone)) for zone in zones)[-3:])

        def tank(space: int) -> float:
            return 1.0 if space in tanks else 0.4 * (sheet.spaces[space] is None)

        nearness = {
            "A1": lines(COLUMNS),
            "A2": lines(ROWS),
            "B1": 0.75 ** distances[ANTENNA_SITES.index(colony.OBSERVATORY)],
            "B2": prod(sorted(prod(map(reach.__getitem__, each.antennas)) for each in QUARTERS)[-2:]) ** 0.4,
            "C2": prod(sorted(prod(map(tank, each.tanks)) for each in QUARTERS)[-2:]),
        }
        return Reading(features, nearness)
