"""The features that predict the rockets that a sheet of The Launch will end with."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from games.titles.moon.bot.estimates.launch import LaunchEstimator
from games.titles.moon.bot.features.odds import ACTION_SHARES, PLAIN, Features, bits, misfits
from games.titles.moon.bot.features.reader import Reader
from games.titles.moon.rules.adventures import launch
from games.titles.moon.rules.adventures.launch import ACTIVATED, FLOORS, ROCKETS, ROOMS, SPARES, open_errors
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Mark, Sheet, X
from games.titles.moon.rules.zones import gaps

SOON = 4  # Rounds.
ANY_ACTION_SHARE = 0.4  # Any card suits the bottom floor, but most are wanted elsewhere.
ROOM_OF = [room.name for room in ROOMS for _ in room.spaces]
MISSION_FLOORS = {"A1": (0, 1, 2), "A2": (3, 4, 5), "B1": (6,), "B2": (7, 8)}


class RoomOdds(NamedTuple):
    number: int
    empty: int
    soon: float  # The chance that the next few rounds offer its numbers.
    alone: float  # That the rest of the game does, if the floor's other rooms give way.
    shared: float  # The same if they do not.
    but_one: float  # That it offers all but the hardest, which an X can fill.


class FloorOdds(NamedTuple):
    rooms: list[RoomOdds]  # The unfinished ones.
    empty: int
    fills: float  # How many more numbers it is expected to have room for.
    fitting: int


@lru_cache(maxsize=20_000)
def _floor_odds(index: int, marks: tuple[Mark, ...], rounds: int) -> FloorOdds:
    floor, found = FLOORS[index], gaps(marks)
    rate = 3 * (ACTION_SHARES[floor.symbol] if floor.symbol else ANY_ACTION_SHARE)
    soon, cards = round(rate * SOON), round(rate * rounds)
    rooms = []
    for room in floor.rooms:
        parts = [
            (inside, len(places), numbers)
            for places, numbers in found
            if (inside := sum(floor.spaces[place] in room.spaces for place in places))
        ]
        if not parts:
            continue
        alone = [PLAIN.fills(inside, numbers, cards) for inside, _, numbers in parts]
        but_one = max(
            prod(alone[:n] + alone[n + 1 :]) * (PLAIN.fills(inside - 1, numbers, cards) if inside > 1 else 1)
            for n, (inside, _, numbers) in enumerate(parts)
        )
        rooms.append(
            RoomOdds(
                ROOMS.index(room),
                empty=sum(inside for inside, _, _ in parts),
                soon=prod(PLAIN.fills(inside, numbers, soon) for inside, _, numbers in parts),
                alone=prod(alone),
                shared=prod(
                    (1 - PLAIN.shortfall(size, numbers, cards) / size) ** inside
                    for inside, size, numbers in parts
                ),
                but_one=but_one,
            )
        )
    fills = sum(len(places) - PLAIN.shortfall(len(places), numbers, cards) for places, numbers in found)
    return FloorOdds(rooms, marks.count(None), fills, sum(bits(numbers) for _, numbers in found))


class LaunchReader(Reader):
    rounds = 26
    places = 2
    waste = 3.5  # The race is won with a third of the sheet empty.
    step_points = 9.0
    rocket_points = 5

    def points(self, sheet: Sheet) -> float:
        """Every rocket counts, since the score's steps of 15 would hide how close the race is."""
        return self.rocket_points * (ROCKETS.count(sheet) + SPARES.count(sheet) - open_errors(sheet))

    def astra_start(self, level: int) -> float:
        """Its score, too, is smoothed: 2 points a box from the ninth on."""
        return LaunchEstimator.astra_rate * (launch.HEAD_STARTS[level] - 8)

    def purpose(self, action: Action, space: int) -> Hashable:
        return ROOM_OF[space]

    def part(self, sheet: Sheet, space: int) -> Hashable:
        return ROOM_OF[space]

    def read(self, sheet: Sheet, rounds_left: int) -> tuple[Features, Features]:
        rounds = max(rounds_left, 0) // 2 * 2 + SOON
        floors = [
            _floor_odds(index, tuple(sheet.spaces[floor.spaces.start : floor.spaces.stop]), rounds)
            for index, floor in enumerate(FLOORS)
        ]
        features = _rooms(sheet, [room for floor in floors for room in floor.rooms])
        fitting = dict.fromkeys(ACTION_SHARES, floors[-1].fitting)
        for floor, odds in zip(FLOORS, floors, strict=True):
            features[f"room on {floor.symbol or 'bottom'} floors"] += odds.fills
            if floor.symbol:
                fitting[floor.symbol] |= odds.fitting
        misfit = sum(share * misfits(fitting[action]) for action, share in ACTION_SHARES.items())
        features["misfit"], features["error risk"] = misfit, misfit**3
        features["rockets"] = ROCKETS.count(sheet) - open_errors(sheet)

        nearness = {
            key: prod(0.8 ** (2 * floors[n].empty - floors[n].fills) for n in numbers)
            for key, numbers in MISSION_FLOORS.items()
        }
        nearness["C1"] = 0.75 ** max(10 - sheet.spaces.count(X), 0)
        return features, nearness


def _rooms(sheet: Sheet, rooms: list[RoomOdds]) -> Features:
    features: Features = defaultdict(float)
    activated, best_x, best_activation, chain = ACTIVATED.on(sheet), 0, 0.0, 0
    for number, empty, soon, alone, shared, but_one in rooms:
        room = ROOMS[number]
        plan, rockets = room.plan, launch.rockets_of(sheet, number)
        bonuses = [("rockets", rockets)]
        if plan.x:
            bonuses.append(("X", 1))
        if plan.activation:
            bonuses.append(("activation", 1))
        if plan.sabotages and room.sabotages[-1].is_open(sheet):
            bonuses.append(("sabotage", 1))
        if plan.inactive and number not in activated:
            features["inactive rockets"] += plan.inactive * but_one / empty
            best_activation = max(best_activation, plan.inactive * but_one / empty)
        for bonus, count in bonuses:
            names = _NAMES[bonus]
            features[names[0]] += count * soon
            features[names[1]] += count * alone
            features[names[2]] += count * shared
            features[names[3]] += count * but_one / empty
            features[names[3 + min(empty, 4)]] += count
        if empty == 1:
            chain += plan.x
            best_x = max(best_x, 0 if plan.x else rockets)
    features["best room for an X"], features["best room to activate"] = best_x, best_activation
    features["X rooms in a chain"] = max(chain - 1, 0)
    return features


_NAMES = {
    bonus: [
        f"{bonus}, {way}"
        for way in ("soon", "alone", "shared", "with an X", "1 short", "2 short", "3 short", "far off")
    ]
    for bonus in ("rockets", "X", "activation", "sabotage")
}
