"""The features that predict the rockets that a sheet of The Launch will end with."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from games.core.engine import Move
from games.titles.moon.bot.judge import Features, Judge, Reading
from games.titles.moon.bot.outlook import ACTION_SHARES, OFFERED, Outlook
from games.titles.moon.bot.supply import bits
from games.titles.moon.rules.adventures import launch
from games.titles.moon.rules.adventures.launch import ACTIVATED, FLOORS, ROCKETS, ROOMS, SPARES, open_errors
from games.titles.moon.rules.components import LEVELS, Action
from games.titles.moon.rules.state import Draft, Mark, Public, Sheet, X
from games.titles.moon.rules.zones import gaps

SOON = 4  # Rounds.
ANY_ACTION_SHARE = 0.4  # Any card suits the bottom floor, but most are wanted elsewhere.
CHEAPER = 0.8
ROOM_OF = [room.name for room in ROOMS for _ in room.spaces]
ROOM_NAMED = {room.name: room for room in ROOMS}
FEW_ROOMS = 3
MISSION_FLOORS = {"A1": (0, 1, 2), "A2": (3, 4, 5), "B1": (6,), "B2": (7, 8)}


class RoomOdds(NamedTuple):
    number: int
    empty: int
    soon: float  # The chance that the next few rounds offer its numbers.
    alone: float  # That the rest of the game does, if the floor's other rooms give way.
    shared: float  # The same if they do not.
    but_one: float  # That it offers all but the hardest, which an X can fill.
    next_round: float  # That the next round offers one of its numbers.


class FloorOdds(NamedTuple):
    rooms: list[RoomOdds]  # The unfinished ones.
    empty: int
    fills: float  # How many more numbers it is expected to have room for.
    fitting: int


@lru_cache(maxsize=4_000)
def _floor_odds(index: int, marks: tuple[Mark, ...], outlook: Outlook) -> FloorOdds:
    floor, found = FLOORS[index], gaps(marks)
    symbol, supply = floor.symbol, outlook.plain
    rate = OFFERED * (ACTION_SHARES[symbol] if symbol else ANY_ACTION_SHARE)
    to_come = outlook.cards[symbol] if symbol else rate * outlook.rounds_left
    soon, cards = round(rate * SOON), round(to_come + rate * (SOON - 1))
    tries = outlook.next_cards[symbol] * (1 + outlook.solo) if symbol else OFFERED
    rooms = []
    for room in floor.rooms:
        parts = [
            (inside, len(places), numbers)
            for places, numbers in found
            if (inside := sum(floor.spaces[place] in room.spaces for place in places))
        ]
        if not parts:
            continue
        alone = [supply.fills(inside, numbers, cards) for inside, _, numbers in parts]
        but_one = max(
            prod(alone[:n] + alone[n + 1 :]) * (supply.fills(inside - 1, numbers, cards) if inside > 1 else 1)
            for n, (inside, _, numbers) in enumerate(parts)
        )
        rooms.append(
            RoomOdds(
                ROOMS.index(room),
                empty=sum(inside for inside, _, _ in parts),
                soon=prod(supply.fills(inside, numbers, soon) for inside, _, numbers in parts),
                alone=prod(alone),
                shared=prod(
                    (1 - supply.shortfall(size, numbers, cards) / size) ** inside
                    for inside, size, numbers in parts
                ),
                but_one=but_one,
                next_round=1 - outlook.next_numbers.misfits(sum(bits(each[2]) for each in parts)) ** tries,
            )
        )
    fills = sum(len(places) - supply.shortfall(len(places), numbers, cards) for places, numbers in found)
    return FloorOdds(rooms, marks.count(None), fills, sum(bits(numbers) for _, numbers in found))


class LaunchJudge(Judge):
    noise = 1.6
    values = {
        **{
            f"{bonus}, {way}": worth * share
            for bonus, worth in (("rockets", 1.0), ("X", 1.7), ("activation", 0.8), ("sabotage", 1.2))
            for way, share in (
                ("1 short", 1.2),
                ("2 short", 0.6),
                ("shared", 1),
                ("soon", 0.5),
                ("with an X", 1),
            )
        },
        "inactive rockets": 1.2,
        "X rooms in a chain": 0.5,
        "room on bottom floors": 1.5,
        "misfit": -10.0,
        "error risk": -50.0,
        "errors": -2.0,
        "rounds to go": 8.0,
    }
    rounds = 26
    places = 2
    waste = 3.5  # The race is won with a third of the sheet empty.
    step_points = 9.0
    rocket_points = mission_points = 5
    astra_rate = 2.0

    def points(self, sheet: Sheet) -> float:
        """Every rocket counts, since the score's steps of 15 would hide how close the race is."""
        return self.rocket_points * (ROCKETS.count(sheet) + SPARES.count(sheet) - open_errors(sheet))

    def astra_start(self, level: int) -> float:
        """Its score, too, is smoothed: 2 points a box from the ninth on."""
        return self.astra_rate * (launch.HEAD_STARTS[level] - 8)

    def solo_rounds(self, public: Public) -> float:
        """ASTRA launches, if it gets cards a little cheaper than most."""
        boxes = launch.ASTRA_BOXES - launch.astra_boxes(public.level, public.astra)
        worths = LEVELS[public.level].worths
        average = sum(share * worths[action] for action, share in ACTION_SHARES.items())
        return len(public.astra) + len(public.removed) + boxes / (CHEAPER * average)

    def purpose(self, action: Action, space: int) -> Hashable:
        return ROOM_OF[space]

    def part(self, sheet: Sheet, space: int) -> Hashable:
        return ROOM_OF[space]

    def narrowed(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        """Those in the rooms that are nearest to full."""

        def empty(move: Move) -> int:
            verb, name = move.split()
            room = ROOM_NAMED[ROOM_OF[launch.SPACES.index(name)] if verb == "x" else name]
            return len(room.spaces) - draft.sheet.filled(room.spaces)

        return sorted(moves, key=empty)[:FEW_ROOMS] if draft.verb in ("x", "activate") else moves

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        floors = [
            _floor_odds(index, tuple(sheet.spaces[floor.spaces.start : floor.spaces.stop]), outlook)
            for index, floor in enumerate(FLOORS)
        ]
        features = _rooms(sheet, [room for floor in floors for room in floor.rooms])
        fitting = dict.fromkeys(ACTION_SHARES, floors[-1].fitting)
        for floor, odds in zip(FLOORS, floors, strict=True):
            features[f"room on {floor.symbol or 'bottom'} floors"] += odds.fills
            if floor.symbol:
                fitting[floor.symbol] |= odds.fitting
        misfit = sum(
            share * outlook.plain.misfits(fitting[action]) for action, share in ACTION_SHARES.items()
        )
        features["misfit"], features["error risk"] = misfit, misfit**3
        features["error next round"] = prod(
            [outlook.next_numbers.misfits(fitting[each]) ** n for each, n in outlook.next_cards.items()]
        )
        features["rockets"] = ROCKETS.count(sheet) - open_errors(sheet)

        nearness = {
            key: prod(0.8 ** (2 * floors[n].empty - floors[n].fills) for n in numbers)
            for key, numbers in MISSION_FLOORS.items()
        }
        nearness["C1"] = 0.75 ** max(10 - sheet.spaces.count(X), 0)
        return Reading(features, nearness)


def _rooms(sheet: Sheet, rooms: list[RoomOdds]) -> Features:
    features: Features = defaultdict(float)
    activated, best_x, best_activation, chain = ACTIVATED.on(sheet), 0, 0.0, 0
    for number, empty, soon, alone, shared, but_one, next_round in rooms:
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
        features["next round"] += next_round * (rockets + 2 * plan.x + plan.sabotages) / empty**2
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
