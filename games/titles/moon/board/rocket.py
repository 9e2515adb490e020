"""The Launch's sheet, cut into floors."""

from collections.abc import Iterator

from games.titles.moon.board.pad import Pad
from games.titles.moon.rules.adventures.launch import FLOORS, ROOMS, SPACES, Floor
from games.titles.moon.rules.state import Sheet


class Cutter:
    """Takes from a pad all that is not on one floor, so that the floor's drawing outlasts moves elsewhere."""

    def __init__(self, floor: Floor) -> None:
        self.start, self.stop = floor.spaces.start, floor.spaces.stop
        self.rooms = {ROOMS.index(room) for room in floor.rooms}
        self.sabotages = [sabotage.key for room in floor.rooms for sabotage in room.sabotages]
        self.names = {*SPACES[self.start : self.stop], *self.sabotages}
        self.moves = {f"activate {room.name}" for room in floor.rooms} | {
            f"cross {key}" for key in self.sabotages
        }

    def pad(self, pad: Pad) -> Pad:
        sheet = self._sheet(pad.sheet)
        before = sheet if pad.before is pad.sheet else self._sheet(pad.before)
        targets = {move: label for move, label in pad.targets.items() if move in self.moves}
        return Pad(pad.key, sheet, before, pad.assisted, pad.mine, targets, self.names.intersection(pad.news))

    def _sheet(self, whole: Sheet) -> Sheet:
        sheet = Sheet([None] * len(SPACES))
        sheet.spaces[self.start : self.stop] = whole.spaces[self.start : self.stop]
        for name, rooms in whole.circled.items():
            if here := self.rooms.intersection(rooms):
                sheet.circled[name] = tuple(sorted(here))
        for key in self.sabotages:
            if key in whole.rewards:
                sheet.rewards[key] = whole.rewards[key]
        return sheet


CUTTERS = {floor.number: Cutter(floor) for floor in FLOORS}


def floors(pad: Pad) -> Iterator[tuple[int, Pad]]:
    return ((number, cutter.pad(pad)) for number, cutter in CUTTERS.items())
