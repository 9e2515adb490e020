"""The features that predict the final score of a sheet of The Journey."""

from bisect import bisect_left
from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import pairwise
from math import prod

from games.titles.moon.bot.judge import Judge, Reading
from games.titles.moon.bot.odds import ROOM_VALUES, SOME, enough, room
from games.titles.moon.bot.outlook import SHIFTED, Outlook
from games.titles.moon.rules.adventures.journey import (
    ASTRONAUTS,
    ENERGY,
    PLANNING,
    STATIONS,
    TANK_POINTS,
    TANKS,
    WALLS,
    zones,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Mark, Sheet
from games.titles.moon.rules.zones import ANY_NUMBER, gaps

WALLS_AHEAD = 4


@cache
def _shortfall(size: int, numbers: range, walls: int) -> float:
    """The spaces of a gap that stay empty once so many walls are drawn in their best places."""
    if not walls:
        return SHIFTED.shortfall(size, numbers, SOME)
    before, after = range(numbers.start, ANY_NUMBER.stop), range(numbers.stop)
    return min(_shortfall(n, before, 0) + _shortfall(size - n, after, walls - 1) for n in range(size + 1))


@lru_cache(maxsize=20_000)
def _reliefs(marks: tuple[Mark, ...]) -> list[float]:
    """The spaces that each further wall would save in each gap of a zone."""
    return [relief for places, numbers in gaps(marks) for relief in _gap_reliefs(len(places), numbers)]


@cache
def _gap_reliefs(size: int, numbers: range) -> list[float]:
    shortfalls = [_shortfall(size, numbers, walls) for walls in range(WALLS_AHEAD + 1)]
    return [fewer - more for fewer, more in pairwise(shortfalls)]


class JourneyJudge(Judge):
    noise = 1.0
    tracks = (ENERGY, ASTRONAUTS, PLANNING, *(it.robots for it in STATIONS), *(it.plants for it in STATIONS))
    values = {
        **ROOM_VALUES,
        "relief by wall 1": (2.5, 2.2, 1.2, 0.0),
        "relief by wall 2": (1.8, 1.0, 0.0, 0.0),
        "relief by wall 3": (1.2, 0.0, 0.0, 0.0),
        "relief by wall 4": (1.2, 0.0, 0.0, 0.0),
        "half a wall": 3.0,
        "half a wall, by relief": 0.5,
        "half wilds": 0.8,
        "zones": 1.7,
        "zones to fill": 2.4,
        "empty tanks": (0.2, 0.05),
        "robots missing": (-0.8, -0.7, -0.5, 0.0),
        "plants, 1 short": (1.0, 1.0, 0.9, 0.4),
        "plants, 2 short": (0.9, 0.9, 0.6, 0.1),
        "plants, far off": (0.7, 0.0),
        "plants to come, finished": (0.55, 0.0),
        "plants to come, 1 short": (0.45, 0.0),
        "plants to come, 2 short": (0.35, 0.0),
        "plants to come, far off": (0.2, 0.0),
    }

    def part(self, sheet: Sheet, space: int) -> Hashable:
        return bisect_left(WALLS.on(sheet), space), space in TANK_POINTS

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        spans = zones(sheet)
        marks = [tuple(sheet.spaces[zone.start : zone.stop]) for zone in spans]
        features, odds, leeway, _ = room(spans, sheet, outlook)
        cards, next_cards = outlook.cards, outlook.next_cards

        half_wall = ENERGY.count(sheet) % 2
        reliefs = sorted([0.0] * WALLS_AHEAD + [each for zone in marks for each in _reliefs(zone)])[::-1]
        reliefs = reliefs[: min((ENERGY.left(sheet) + 1) // 2, WALLS_AHEAD)]
        for number, relief in enumerate(reliefs, 1):
            features[f"relief by wall {number}"] = relief
        features["half a wall"], features["half a wall, by relief"] = half_wall, half_wall * sum(reliefs[:2])
        features["wall next round"] = half_wall * (1 + sum(reliefs[:1])) * min(next_cards[Action.ENERGY], 1.3)
        features["walls in time"] = sum(
            [
                relief * enough(2 * n - half_wall, cards[Action.ENERGY] / 2)
                for n, relief in enumerate(reliefs, 1)
            ]
        )
        features["half wilds"] = ASTRONAUTS.count(sheet) % 2 + PLANNING.count(sheet) % 2

        sizes = [(len(zone), each.full) for zone, each in zip(spans, odds, strict=True)]
        longest = max((size for size, full in sizes if full == 1), default=0)
        features["zones"], features["zones to fill"] = len(spans), sum(full for _, full in sizes if full < 1)
        features["longer zone"] = max(max(size - longest, 0) * full for size, full in sizes)

        tanks, circled = [], TANKS.on(sheet)
        for space, points in TANK_POINTS.items():
            if sheet.spaces[space] is None:
                features["empty tanks"] += points
                features["empty tanks, by leeway"] += points * leeway[space] ** 0.5
            tanks.append(1.0 if space in circled else 0.45 * (sheet.spaces[space] is None))

        by_water = features["empty tanks, by leeway"] / (1 + features["empty tanks, by leeway"] / 20)
        features["tanks, by cards"] = by_water * cards[Action.WATER] ** 0.5
        features["tank next round"] = by_water * min(next_cards[Action.WATER], 1.3)

        robots, plants, best_plant = [], [], 0
        for station in STATIONS:
            empty = next(m.count(None) for zone, m in zip(spans, marks, strict=True) if station.space in zone)
            missing, grown = station.robots.left(sheet), station.plants.count(sheet)
            to_grow, multiplier = station.plants.size - grown, station.multiplier.on_offer(sheet)
            state = ("finished", "1 short", "2 short", "far off", "far off")[missing]
            features[f"plants, {state}"] += multiplier * grown
            features[f"plants to come, {state}"] += multiplier * min(to_grow, empty / 2)
            features[f"plants in reach, {state}"] += multiplier * min(to_grow, empty, 1)
            in_time = enough(missing, cards[Action.ROBOT] / 2.5)
            features["plants, robots in time"] += multiplier * grown * in_time * (missing > 0)
            to_come = min(to_grow, empty / 2, cards[Action.PLANT] / 3)
            features["plants to come, by cards"] += multiplier * to_come * in_time * 0.8**missing
            if missing == 1:
                features["robot next round"] += multiplier * grown * min(next_cards[Action.ROBOT], 1.3)
            if to_grow and empty and missing < 2:
                best_plant = max(best_plant, multiplier)
            features["robots missing"] += missing
            robots.append(missing)
            plants.append(to_grow if to_grow <= empty else 9)
        features["plant next round"] = best_plant * min(next_cards[Action.PLANT], 1.3)

        def fullest(size: int) -> list[float]:
            return sorted([0.15, 0.15] + [0.3 + 0.7 * full for each, full in sizes if each == size])[::-1]

        nearness = {
            "A1": 0.75 ** sum(sorted(robots)[:3]),
            "A2": 0.75 ** sum(sorted(plants)[:2]),
            "B1": prod(fullest(6)[:2]),
            "B2": fullest(6)[0] * fullest(4)[0] * fullest(2)[0],
            "C2": max(prod(tanks[start : start + 4]) for start in range(len(tanks) - 3)),
        }
        return Reading(features, nearness)
