"""How each adventure is drawn and worded: its template, and what its actions and moves are called."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import ModuleType

from games.titles.moon.rules.adventures import colony, journey, launch, mine
from games.titles.moon.rules.components import Action


@dataclass(frozen=True)
class Design:
    name: str  # Of its templates in sheets/ and rules/.
    parts: ModuleType  # Where the templates find the sheet's printed floors, stations or factories.
    goal: str
    actions: Mapping[Action, str]  # What each does here.
    labels: Mapping[str, Callable[[int], str]]  # For each task but the X: its move on a target, in words.


SHIFT = "Change the number by up to 2"


def _floors_for(action: Action) -> str:
    floors = ", ".join(str(floor.number) for floor in launch.FLOORS if floor.symbol is action)
    return f"Write it on floor {floors} or 9."


DESIGNS = {
    "1": Design(
        "launch",
        launch,
        "Fill rooms to gain rockets. With all 31 and no open system error, you launch and win.",
        {action: _floors_for(action) for action in Action},
        {"activate": lambda room: f"Activate the rockets of room {launch.ROOMS[room].name}"},
    ),
    "2": Design(
        "journey",
        journey,
        "Numbers rise along the path from the Earth to the Moon. Each wall lets them start again.",
        {
            Action.ROBOT: "Mark a robot at any station. The last one wins its multiplier.",
            Action.ENERGY: "Circle an energy. Every second one builds a wall.",
            Action.PLANT: "Grow a plant at a station in the zone where you write.",
            Action.WATER: "Write on a space with a tank to score that tank.",
            Action.ASTRONAUT: f"{SHIFT}. Every second astronaut gives a wild.",
            Action.PLANNING: "Also write an X anywhere. Every second one gives a wild.",
        },
        {
            "wall": lambda gap: f"Draw a wall between spaces {gap + 1} and {gap + 2}",
            "robot": lambda station: f"Send the robot to station {station + 1}",
            "plant": lambda station: f"Grow the plant at station {station + 1}",
        },
    ),
    "3": Design(
        "colony",
        colony,
        "Numbers rise to the right in every row, and upwards in every column.",
        {
            Action.ROBOT: "Build a tunnel. A filled building on your network scores its antenna.",
            Action.ENERGY: "Raise the value of your plants, tanks or antennas.",
            Action.PLANT: "Circle the next greenhouse of the quarter where you write.",
            Action.WATER: "Write on a space with a tank to circle that tank.",
            Action.ASTRONAUT: f"{SHIFT}. The most astronauts score 20.",
            Action.PLANNING: "Also write an X anywhere, for a penalty that grows.",
        },
        {
            "tunnel": lambda tunnel: "Build a tunnel between {} and {}".format(*colony.TUNNEL_ENDS[tunnel]),
            "energy": lambda track: f"Raise the value of each {colony.VALUES[track].name}",
        },
    ),
    "4": Design(
        "mine",
        mine,
        "Numbers rise along each row. Fill all three spaces of a column to pump up what it holds.",
        {
            Action.ROBOT: "Mark a robot in any building.",
            Action.ENERGY: "Mark an energy in any building.",
            Action.PLANT: "Circle a plant just above or below the space where you write.",
            Action.WATER: "Circle a water just above or below the space where you write.",
            Action.ASTRONAUT: f"{SHIFT}. Each scores 3 once their centre is finished.",
            Action.PLANNING: "Also write an X anywhere. Each costs 3 until their centre is finished.",
        },
        {
            "robot": lambda building: f"Put a robot to work in {mine.BUILDINGS[building].label}",
            "energy": lambda building: f"Send the energy to {mine.BUILDINGS[building].label}",
            "plant": lambda gap: f"Circle the plant under space {gap + 1}",
            "water": lambda gap: f"Circle the water under space {gap + 1}",
        },
    ),
}
