"""The features that predict the final score of a sheet of The Dome."""

from collections.abc import Hashable, Sequence
from math import exp, prod

from games.core.engine import Move
from games.titles.moon.bot.judge import Features, Judge, Reading
from games.titles.moon.bot.odds import ROOM_VALUES, enough, room
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.bot.placing import IN_TIME, SOON, filled_in_order, full_in_order
from games.titles.moon.rules.adventures import dome
from games.titles.moon.rules.adventures.dome import LEVEL_OF, SKYSCRAPERS, TOWER, ZONES
from games.titles.moon.rules.components import HIGHEST, LOWEST, Action
from games.titles.moon.rules.state import Draft, Public, Sheet, X

# Each end, with the spaces from the ground to it, its skyscraper's from it on, and whether it is a top.
HALVES = [
    half
    for it in SKYSCRAPERS
    for half in (
        (it.bottom, it.spaces[it.depth - 1 :: -1], it.spaces, False),
        (it.top, it.spaces[it.depth :], it.spaces[::-1], True),
    )
]
ON_LEVEL = {level: [space for space, at in enumerate(LEVEL_OF) if at == level] for level in TOWER}
USUAL_START = 6  # For a skyscraper that has no number yet.
TAKEN = 0.3  # The share of the cards of one action that a player takes and can use.


def _lowest_to_come(sheet: Sheet, inwards: Sequence[int], is_top: bool) -> int:
    """The lowest number that a half still takes. The cards are symmetric, so a lower half is mirrored."""
    for space in inwards:
        if isinstance(number := sheet.spaces[space], int):
            return 1 + (number if is_top else LOWEST + HIGHEST - number)
    return USUAL_START


def _ends(sheet: Sheet, outlook: Outlook, chances: list[float], features: Features) -> list[float]:
    """Add the ends' features, and return the chance of each, in the order of HALVES."""
    found = []
    for end, spaces, inwards, is_top in HALVES:
        if not (empty := [chances[space] for space in spaces if sheet.spaces[space] is None]):
            found.append(1.0)
            continue
        size, in_time = len(empty), enough(len(empty), outlook.rounds_left / 2)
        chance, bonus = prod(empty) ** 0.7 * in_time, end.on_offer(sheet) * in_time
        start = _lowest_to_come(sheet, inwards, is_top)
        features["ends, in order"] += bonus * full_in_order(size, start, IN_TIME)
        features["ends, in order and soon"] += bonus * full_in_order(size, start, SOON)
        an_x = min(outlook.cards[Action.PLANNING] / 4, 1)
        features["ends, with an X"] += bonus * an_x * full_in_order(size - 1, start, IN_TIME)
        features["spaces in order"] += filled_in_order(size, start, IN_TIME)
        features["spaces in order, soon"] += filled_in_order(size, start, SOON)
        features["open halves"] += 1
        features["ends, by chance"] += end.on_offer(sheet) * chance
        features["ends, by distance"] += end.on_offer(sheet) * chance * 0.7 ** len(empty)
        features["ends, first bonuses"] += end.is_open(sheet) * chance
        found.append(chance)
    return found


def _tower(sheet: Sheet, outlook: Outlook, chances: list[float], features: Features) -> list[float]:
    """Add the tower's features, and return the symbols that each level is expected to end with."""
    worths, expected = [0, *dome.TOWER_VALUE.values(sheet)], []
    rate = min(outlook.cards[Action.PLANT] / 30, 0.4)  # That an empty space brings a symbol.
    for level, it in TOWER.items():
        count = it.count(sheet)
        empty = sum([chances[space] for space in ON_LEVEL[level] if sheet.spaces[space] is None])
        wanted = 0.7 * bool(it.plants.left(sheet)) + 0.3 * it.water.left(sheet)
        more = min(empty * rate * wanted, 3 - count)
        if count < 3:
            features["tower to come"] += more * (worths[count + 1] - worths[count])
        features["tower symbols"] += count
        if count:
            features[f"levels of {count}"] += 1
            features["tower to rise"] += dome.TOWER_VALUE.lines[count - 1][-1] - worths[count]
        expected.append(count + more)
    return expected


class DomeJudge(Judge):
    noise = 2.2
    tracks = (*(upgrade.track for upgrade in dome.UPGRADES), dome.ASTRONAUTS)
    rounds = 33
    waste = 3.0
    values = {
        **ROOM_VALUES,
        "ends, by chance": 0.7,
        "ends, by distance": 0.4,
        "tower to come": 0.8,
        "tower upgrade to come": 0.6,
        "mission upgrade to come": 0.9,
        "pieces to build": 0.8,
        "upgrades to come": 0.5,
        "both parities build": (0.8, 0.3),
        "astronauts, if most": (0.6, 1.0),
        "astronauts, if fewer": 1.0,
        "astronauts, by crew to come": (0.9, 0.6, 0.0),
        "crew, with astronauts to come": (0.4, 0.3, 0.0),
        "astronauts": (0.7, 0.2),
    }

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        features, _zones, _leeway, chances = room(ZONES, sheet, outlook, dome.accessible(sheet))
        ends, tower = _ends(sheet, outlook, chances, features), _tower(sheet, outlook, chances, features)

        pieces, robots = dome.unbuilt(sheet), TAKEN * outlook.cards[Action.ROBOT]
        [each_piece] = dome.DOME_VALUE.values(sheet)
        left = len(pieces) * exp(-1.3 * robots / len(pieces)) if pieces else 0.0
        features["pieces"], features["pieces to build"] = len(pieces), -each_piece * (len(pieces) - left)
        features["pieces, by cost"] = -each_piece * len(pieces)
        parities = {dome.is_odd(section) for section in dome.next_pieces(sheet)}
        features["both parities build"] = len(parities) == 2
        features["robot next round"] = len(parities) * min(outlook.next_cards[Action.ROBOT], 1.3)

        # The marks of a track also pay for what the sheet does not hold yet.
        missions = (3 - len(sheet.missions)) * 0.6 * min(2 * outlook.time_left, 1)
        features["mission upgrade to come"] = missions * (sum(dome.MISSION_VALUE.values(sheet)) - 12) / 2
        features["missions to rise"] = len(sheet.missions) * dome.MISSION_VALUE.track.left(sheet)
        features["tower upgrade to come"] = dome.TOWER_VALUE.track.count(sheet) * 4 * outlook.time_left
        energy = TAKEN * outlook.cards[Action.ENERGY]
        features["upgrades to come"] = min(dome.TOWER_VALUE.track.left(sheet), energy / 2) * sum(tower) / 2
        for upgrade in dome.UPGRADES:
            features[f"{upgrade.track.name} marks"] = upgrade.track.count(sheet)

        tops, xs = sorted(ends[1::2]), sheet.spaces.count(X)
        nearness = {
            "A1": max(bottom * top for bottom, top in zip(ends[::2], ends[1::2], strict=True)),
            "A2": tops[-1] * tops[-2],
            "B1": prod(min(count / 2, 1) for count in sorted(tower)[-3:]) ** 1.5,
            "B2": prod(count / 3 for count in sorted(tower)[-2:]) ** 2,
            "C1": enough(len(pieces), 1.2 * robots),
            "C2": enough(max(4 - xs, 0), TAKEN * outlook.cards[Action.PLANNING]),
        }
        return Reading(features, nearness)

    def majority(self, sheet: Sheet, lead: int, count: int) -> Features:
        most, fewer = dome.CREW_VALUE.values(sheet)
        ahead = bool(count) / (1 + exp(-1.2 * (lead + 0.5)))
        return {
            "astronauts": count,
            "astronauts, if most": most * ahead,
            "astronauts, if fewer": fewer * (bool(count) - ahead),
            "astronauts, by crew to come": 5 * ahead * dome.CREW_VALUE.track.left(sheet),
            "crew, with astronauts to come": (most + 10) * (1 - ahead),
        }

    def pending(self, draft: Draft) -> float:
        return {"split": -3.0, "x": 1.0, "mark": 1.0}.get(draft.verb) or super().pending(draft)

    def purpose(self, action: Action, space: int) -> Hashable:
        return space

    def shortlist(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        """Split the middle of the gap, which is built last if at all, in either parity."""
        if draft.verb != "split":
            return moves
        middle = (len(moves) - 1) // 2
        return moves[middle : middle + 2]
