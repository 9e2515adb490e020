"""The features that predict the final score of a sheet of The Colony."""

from collections import defaultdict
from functools import lru_cache
from math import exp, prod

from games.titles.moon.bot.features.odds import SHIFTED, Features, bits, choice, crowding, in_time, odds_of
from games.titles.moon.bot.features.reader import Reader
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
from games.titles.moon.rules.state import Mark, Sheet
from games.titles.moon.rules.zones import windows

# For each space, the nearest ones in its row and column that must hold less, and more.
LOWER = [[z[z.index(space) - 1] for z in ZONES if space in z[1:]] for space in range(len(SPACES))]
HIGHER = [[z[z.index(space) + 1] for z in ZONES if space in z[:-1]] for space in range(len(SPACES))]


def _leeway(spaces: tuple[Mark, ...], allowed: list[range]) -> list[float]:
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
    return [*map(SHIFTED.share, starts, stops)]


@lru_cache(maxsize=2_000)
def _grid(spaces: tuple[Mark, ...]) -> tuple[Features, int, list[float]]:
    """What the numbers alone show: features, the numbers that fit, and each space's chance to be filled."""
    allowed = windows(ZONES, spaces)
    features, fitting, chances = defaultdict(float, crowding(odds_of(ZONES, spaces))), 0, []
    for mark, window, leeway in zip(spaces, allowed, _leeway(spaces, allowed), strict=True):
        if mark is None:
            share = SHIFTED.share(window.start, window.stop)
            fitting |= bits(window)
            features["no number fits"] += not share
            features["few numbers fit"] += exp(-8 * share)
            features["no leeway"] += not leeway
            features["little leeway"] += exp(-10 * leeway)
            features["some leeway"] += exp(-3 * leeway)
            chances.append(0.9 * in_time((share + leeway) / 2))
        else:
            chances.append(1.0)
    return features, fitting, chances


class ColonyReader(Reader):
    rounds = 32

    def read(self, sheet: Sheet, rounds_left: int) -> tuple[Features, Features]:
        grid, fitting, chances = _grid(tuple(sheet.spaces))
        features: Features = defaultdict(float, grid | choice(fitting, sheet.errors))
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
        for track, held, to_come in (
            (colony.PLANT_VALUE, colony.plants(sheet), plants),
            (colony.TANK_VALUE, len(tanks), open_tanks),
            (colony.ANTENNA_VALUE, colony.antennas(sheet), antennas),
        ):
            name, value = track.name, track.value(sheet)
            features[f"{name}s"], features[f"{name} value"] = held, value
            features[f"{name}s, by value"] = held * value
            features[f"{name}s to come"], features[f"{name}s to come, by value"] = to_come, to_come * value

        def lines(zones: list[tuple[int, ...]]) -> float:
            return prod(sorted(prod(map(chances.__getitem__, zone)) for zone in zones)[-3:])

        def tank(space: int) -> float:
            return 1.0 if space in tanks else 0.4 * (sheet.spaces[space] is None)

        return features, {
            "A1": lines(COLUMNS),
            "A2": lines(ROWS),
            "B1": 0.75 ** distances[ANTENNA_SITES.index(colony.OBSERVATORY)],
            "B2": prod(sorted(prod(map(reach.__getitem__, each.antennas)) for each in QUARTERS)[-2:]) ** 0.4,
            "C2": prod(sorted(prod(map(tank, each.tanks)) for each in QUARTERS)[-2:]),
        }
