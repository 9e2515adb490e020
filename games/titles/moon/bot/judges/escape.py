"""The features that predict the final score of a sheet of The Escape."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import prod, sqrt

from games.core.engine import Move
from games.titles.moon.bot.judge import Features, Judge, Reading
from games.titles.moon.bot.odds import ROOM_VALUES, room
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.rules.adventures import escape
from games.titles.moon.rules.adventures.escape import (
    AIRLOCKS,
    COMPARTMENT_AT,
    SHIP_AT,
    SHIPS,
    TANKS,
    VALUES,
    ZONES,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Draft, Public, Sheet

AIRLOCK_CHANCE = 0.72  # That one more airlock on the way to a compartment gets opened in time.
CARD_SHARE = 0.24  # Of a ship's empty spaces, those expected to bring a reactor, and as many a plant.
TANK_CHANCE = 0.3
DOUBLE_CHANCE = 0.5
MOST = len(VALUES) - 1


def _value(count: float) -> float:
    """Of a module or a greenhouse, for an expected count of reactors or plants.

    >>> _value(2.5), _value(4)
    (5.5, 7)
    """
    if (whole := int(count)) >= MOST:
        return VALUES[MOST]
    return VALUES[whole] + (count - whole) * (VALUES[whole + 1] - VALUES[whole])


@lru_cache(maxsize=2_000)
def _reach(opened: tuple[int, ...], rounds_left: int) -> dict[str, float]:
    """For each compartment, the chance that it is accessible in time."""
    each = AIRLOCK_CHANCE * rounds_left / (rounds_left + 2)
    return {name: each**away for name, away in escape.distances(opened).items()}


def _best(chances: Sequence[float], count: int) -> float:
    return prod(sorted(chances)[-count:])


class EscapeJudge(Judge):
    tracks = (
        escape.PLANNING,
        escape.ASTRONAUTS,
        *(it.reactors for it in SHIPS),
        *(it.plants for it in SHIPS),
    )
    rounds = 35
    places = 2
    waste = 2.0
    values = {
        **ROOM_VALUES,
        "modules, 1 short": 0.9,
        "modules, 2 short": 0.9,
        "modules, far off": 0.85,
        "reactors for full modules": 0.8,
        "greenhouses to fill": 0.8,
        "plants for filled greenhouses": 0.8,
        "accessible spaces": (1.5, 1.5, 0.3),
        "accessible ships": (0.8, 0.8, 0.2),
        "spaces in reach": (0.4, 0.3, 0.0),
        "robots in reach": (0.5, 0.0),
        "half a wild": (1.0, 0.0),
        "planning": (-1.5, 0.0),
    }

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        spaces, tanks, accessible = sheet.spaces, TANKS.on(sheet), escape.accessible_spaces(sheet)
        found = room(ZONES, sheet, outlook, reachable=accessible)
        features, reach = found.features, _reach(AIRLOCKS.on(sheet), outlook.rounds_left)
        in_time = min(1.5 * outlook.rounds_left / (len(accessible) + 3), 1.0)
        modules, greenhouses, ships, powered, watered = [], [], [], [], []
        for ship in SHIPS:
            chances, empties, to_fill = {}, {}, 0.0
            for each in ship.compartments:
                empty = empties[each.name] = [space for space in each.spaces if spaces[space] is None]
                chances[each.name] = 1.0
                if reach[each.name] == 1:
                    features[f"compartment {each.name}"] = 1
                if empty:
                    near = reach[each.name]
                    to_fill += near * len(empty)
                    chances[each.name] = near * prod([found.chances[space] for space in empty])
                    chances[each.name] *= in_time ** (len(empty) / 2)
                    features["robots in reach"] += near * sum([space in empty for space in each.robots])
            features["spaces in reach"] += to_fill
            more = CARD_SHARE * to_fill * in_time
            reactors, plants = ship.reactors.count(sheet), ship.plants.count(sheet)

            value, all_tanks = _value(reactors + more), 1.0
            for module in ship.modules:
                empty, chance = empties[module.name], chances[module.name]
                tank = 1.0 if module.tank in tanks else TANK_CHANCE * (module.tank in empty)
                all_tanks *= tank
                modules.append(chance)
                if empty:
                    name = ("modules, 1 short", "modules, 2 short", "modules, far off")[
                        min(len(empty), 3) - 1
                    ]
                    features[name] += chance * value * (1 + tank)
                    features["modules, as they stand"] += chance * ship.worth(sheet, module)
                    if module.tank in empty:
                        cards = found.leeway[module.tank] * outlook.cards[Action.WATER]
                        features["tanks to come"] += chance * value * min(cards, 2)
                else:
                    features["reactors for full modules"] += (value - VALUES[reactors]) * (1 + tank)

            value, chance = _value(plants + more), chances[ship.greenhouse.name]
            if empties[ship.greenhouse.name]:
                double = ship.double.is_open(sheet)
                features["greenhouses to fill"] += chance * value * (1 + DOUBLE_CHANCE * double)
                features["doubles in reach"] += chance * double
                features["greenhouses, as they stand"] += chance * VALUES[plants] * (1 + double)
            else:
                times = ship.double.value(sheet) or 1
                features["plants for filled greenhouses"] += (value - VALUES[plants]) * times

            features["marks with no space"] += max(2 * MOST - reactors - plants - to_fill, 0)
            per_card = min(0.2 + 0.1 * to_fill, 0.65) if to_fill else 0.0
            greenhouses.append(chance * per_card ** (MOST - plants))
            powered.append(per_card ** (MOST - reactors))
            ships.append(prod(chances.values()))
            watered.append(all_tanks)

        features["accessible spaces"] = sqrt(len(accessible))
        features["accessible ships"] = len({SHIP_AT[space].number for space in accessible})
        features["half a wild"] = escape.ASTRONAUTS.count(sheet) % 2
        features["planning"] = escape.PLANNING.count(sheet)
        nearness: Features = {
            "A1": sqrt(_best(greenhouses, 3)),
            "A2": greenhouses[-1],
            "B1": sqrt(_best(modules, 7)),
            "B2": sqrt(_best(ships, 3)),
            "C1": sqrt(_best(powered, 3)),
            "C2": _best(watered, 3),
        }
        return Reading(features, nearness)

    def purpose(self, action: Action, space: int) -> Hashable:
        compartment = COMPARTMENT_AT[space]
        is_special = (
            compartment.tank is None
            or space in compartment.robots
            or (action is Action.WATER and space == compartment.tank)
        )
        return SHIP_AT[space].number, space if is_special else None

    def part(self, sheet: Sheet, space: int) -> Hashable:
        compartment = COMPARTMENT_AT[space]
        return compartment.name, space in compartment.robots, space == compartment.tank

    def shortlist(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        """One airlock into each compartment that is not accessible yet."""
        if draft.verb != "airlock":
            return moves
        away = escape.distances(AIRLOCKS.on(draft.sheet))
        into = {
            end: move
            for move in moves
            if move != "skip"
            for end in move.removeprefix("airlock ").split("-")
            if away[end]
        }
        return [*into.values()] or moves[:1]
