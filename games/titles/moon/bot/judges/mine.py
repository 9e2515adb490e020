"""The features that predict the final score of a sheet of The Mine."""

from collections import defaultdict
from functools import lru_cache
from math import prod
from operator import mul
from typing import NamedTuple

from games.titles.moon.bot.judge import Features, Judge, Reading
from games.titles.moon.bot.odds import ROOM_VALUES, enough, room
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.rules.adventures.mine import (
    BUILDINGS,
    CIRCLED_POCKETS,
    COLUMNS,
    GEMS,
    MAIN,
    POCKETS,
    ROWS,
    SECONDARY,
    STORES,
    WIDTH,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Mark, Sheet

FINDS = ("plant", "water", "pearl", "ruby")
PRINTED_COLUMNS = [  # Each column's gems, and its pockets with what they hold.
    (
        [GEMS[space] for space in column if space in GEMS],
        [(gap, POCKETS[gap]) for gap in column if gap in POCKETS],
    )
    for column in COLUMNS
]
COSTS = [track for building in BUILDINGS for track in (building.energy, building.robots)]
COST_NAMES = [track.name for track in COSTS]
STOCKED = (Action.ASTRONAUT, Action.PLANNING)  # Each has a store of its name.
GAIN_LEFT = 0.7  # The share of a building's gain that is left for each symbol still unmarked.


class Works(NamedTuple):
    """What the buildings show."""

    features: Features
    nearness: Features
    left: dict[str, int]  # The work that each store's upgrade still takes.
    values: dict[str, float]  # What one of each find is expected to be worth.


@lru_cache(maxsize=2_000)
def _works(marked: tuple[int | None, ...]) -> Works:
    sheet = Sheet([], {name: count or 0 for name, count in zip(COST_NAMES, marked, strict=True)})
    left = {name: building.work_left(sheet) for name, building in MAIN.items()}
    workshops = [building.work_left(sheet) for building in SECONDARY]
    features: Features = {
        "energy missing": sum(building.energy.left(sheet) for building in BUILDINGS),
        "workshops unfinished": sum(map(bool, workshops)),
        **{
            f"{each.gift} workshop": GAIN_LEFT**work
            for each, work in zip(SECONDARY, workshops, strict=True)
            if work
        },
        **{
            f"{name} upgrade near" if work else f"{name} upgraded": GAIN_LEFT**work
            for name, work in left.items()
        },
    }
    nearness = {"B1": 0.85 ** sum(workshops), "B2": 0.85 ** sum(sorted([*workshops, *left.values()])[:6])}
    values = {
        name: store.value + (store.upgraded - store.value) * GAIN_LEFT ** left[name]
        for name, store in STORES.items()
    }
    return Works(features, nearness, left, values)


class Shafts(NamedTuple):
    """What the columns show."""

    features: Features
    nearness: Features
    coming: dict[str, float]  # How many of each find they are expected to yield.
    waiting: list[dict[str, int]]  # The finds in the columns that are 1, 2 and 3 spaces short.


@lru_cache(maxsize=2_000)
def _shafts(spaces: tuple[Mark, ...], tapped: tuple[int, ...], errors: int, outlook: Outlook) -> Shafts:
    features, _, leeway, chances = room(ROWS, Sheet([*spaces], errors=errors), outlook)
    best_tap = {"plant": 0.0, "water": 0.0}
    columns, coming = [1.0] * WIDTH, dict.fromkeys(FINDS, 0.0)
    waiting = [dict.fromkeys(FINDS, 0) for _ in ROWS]
    for column, (gems, pockets) in enumerate(PRINTED_COLUMNS):
        if empty := [space for space in COLUMNS[column] if spaces[space] is None]:
            chance = columns[column] = prod([chances[space] for space in empty])
            haul = [*gems]
            for gap, find in pockets:
                if gap in tapped:
                    haul.append(find)
                else:
                    features[f"{find} to tap"] += ((gap in empty) + (gap + WIDTH in empty)) ** 0.5 * chance
                    fit = (leeway[gap] + leeway[gap + WIDTH]) * chance**0.5
                    best_tap[find] += fit * (1 - best_tap[find])
            for find in haul:
                coming[find] += chance
                waiting[len(empty) - 1][find] += 1
    features["plant to come"], features["water to come"] = coming["plant"], coming["water"]
    for find, fit in best_tap.items():
        features[f"{find} next round"] = fit * min(outlook.next_cards[Action(find)], 1.3)
        features[f"{find} by cards"] = min(features[f"{find} to tap"], fit * outlook.cards[Action(find)])
    nearness = {
        "A1": prod(sorted(columns)[-5:]),
        "A2": max(prod(columns[start : start + 4]) for start in range(WIDTH - 3)),
    }
    return Shafts(features, nearness, coming, waiting)


class MineJudge(Judge):
    noise = 0.6
    tracks = (*COSTS, *(STORES[action].track for action in STOCKED))
    values = {
        **ROOM_VALUES,
        "haul, by chance": (0.3, 0.15),
        "haul, 1 short": (0.45, 0.3),
        "haul, 2 short": (0.3, 0.05),
        "haul, 3 short": (0.1, 0.0),
        "upgrade, 1 short": (0.6, 0.3),
        "upgrade, 2 short": (0.45, 0.05),
        "upgrade, 3 short": (0.25, 0.0),
        "upgraded finds to come": 0.5,
        "bonus, by stock": 0.6,
        **{f"{each.gift} workshop": (6.0, 6.0, 5.0, 1.0) for each in SECONDARY},
        **{f"{name} upgrade near": (8.0, 0.0) for name in ("plant", "astronaut", "planning")},
        **{f"{name} upgraded": (8.0, 0.0) for name in ("plant", "astronaut", "planning")},
    }

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        works = _works(tuple(map(sheet.tracks.get, COST_NAMES)))
        shafts = _shafts(tuple(sheet.spaces), CIRCLED_POCKETS.on(sheet), sheet.errors, outlook)
        features: Features = defaultdict(float, works.features | shafts.features)
        values = [works.values[find] for find in FINDS]
        features["haul, by chance"] = sum(map(mul, values, shafts.coming.values()))
        for short, finds in enumerate(shafts.waiting, 1):
            features[f"haul, {short} short"] = sum(map(mul, values, finds.values()))

        for find in (Action.PLANT, Action.WATER):
            tapped = min(features[f"{find} to tap"], outlook.cards[find] / 3)
            features[f"{find} to tap, by value"] = tapped * works.values[find]
        for action in STOCKED:
            taken = min(STORES[action].track.left(sheet), outlook.cards[action] / 2)
            features[f"{action} cards, by value"] = taken * works.values[action]

        for name, store in STORES.items():
            held, coming, gain = (
                store.track.count(sheet),
                shafts.coming.get(name, 0),
                store.upgraded - store.value,
            )
            if left := works.left[name]:
                features[f"upgrade, {min(left, 3)} short"] += gain * (held + coming)
                in_time = enough(MAIN[name].robots.left(sheet), outlook.cards[Action.ROBOT] / 3)
                in_time *= enough(MAIN[name].energy.left(sheet), outlook.cards[Action.ENERGY] / 3)
                features["upgrade, in time"] += gain * (held + coming) * in_time * GAIN_LEFT**left
            else:
                features["upgraded finds to come"] += gain * coming
            features["finds with no room"] += max(held + coming - store.track.size, 0) * works.values[name]
            if store.bonus and store.bonus.is_open(sheet):
                features["bonus, by stock"] += store.bonus.first * (held / store.bonus_at) ** 2
                expected = min((held + coming) / store.bonus_at, 1.2)
                features["bonus, by finds to come"] += store.bonus.first * expected**3
        return Reading(features, works.nearness | shafts.nearness)
