"""The adventures, by the value of the table's option."""

from games.moon.adventure import Adventure
from games.moon.adventures.colony import Colony
from games.moon.adventures.journey import Journey
from games.moon.adventures.launch import Launch
from games.moon.adventures.mine import Mine

ADVENTURES: dict[str, Adventure] = {"1": Launch(), "2": Journey(), "3": Colony(), "4": Mine()}
