"""The adventures, by the value of the table's option."""

from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures.battle import Battle
from games.titles.moon.rules.adventures.colony import Colony
from games.titles.moon.rules.adventures.dome import Dome
from games.titles.moon.rules.adventures.escape import Escape
from games.titles.moon.rules.adventures.journey import Journey
from games.titles.moon.rules.adventures.launch import Launch
from games.titles.moon.rules.adventures.mine import Mine
from games.titles.moon.rules.adventures.virus import Virus

ADVENTURES: dict[str, Adventure] = {
    "1": Launch(),
    "2": Journey(),
    "3": Colony(),
    "4": Mine(),
    "5": Dome(),
    "6": Virus(),
    "7": Escape(),
    "8": Battle(),
}
