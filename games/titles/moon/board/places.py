"""The Launch prints only its floors' numbers, so its spaces and rooms are counted along a floor."""

import re

from games.titles.moon.rules.adventures.launch import FLOORS

SPACE = re.compile(r"\bF(\d)\.(\d+)")
SABOTAGE = re.compile(r"sabotage in room (\d)[a-d]")  # One room a floor has any.
ROOM = re.compile(r"room (?P<name>(?P<floor>\d)[a-d])")


def _room(match: re.Match[str]) -> str:
    floor = FLOORS[int(match["floor"]) - 1]
    if len(floor.rooms) == 1:
        return f"the room on floor {floor.number}"
    place = [room.name for room in floor.rooms].index(match["name"])
    return f"the {('first', 'second', 'third', 'fourth')[place]} room on floor {floor.number}"


def as_printed(text: str) -> str:
    """The text with each of the Launch's codes in words that can be found on the sheet.

    >>> as_printed("Space F7.5 is in room 7a, and space 12 is not.")
    'Space 5 of floor 7 is in the first room on floor 7, and space 12 is not.'
    >>> as_printed("the second sabotage in room 5a")
    'the second sabotage on floor 5'
    """
    text = SPACE.sub(lambda space: f"{space[2]} of floor {space[1]}", text)
    text = SABOTAGE.sub(lambda room: f"sabotage on floor {room[1]}", text)
    return ROOM.sub(_room, text)
