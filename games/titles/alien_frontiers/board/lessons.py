"""What a guided first game explains, each thing when it first comes up."""

from games.core.board import Lesson, Scene
from games.core.wording import gettext, gettext_noop
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.state import Landing
from games.titles.alien_frontiers.rules.view import View

GOAL = Lesson(
    "goal",
    gettext_noop("Settle the planet"),
    gettext_noop(
        "Each colony that you land is a point, and so is each territory where you have the most. "
        "The game ends when someone lands their last colony."
    ),
)
SHIPS = Lesson(
    "ships",
    gettext_noop("Your dice are ships"),
    gettext_noop("Tap a ship, then one of the facilities that light up. Every ship that can dock must dock."),
)
RESOURCES = Lesson(
    "resources",
    gettext_noop("Fuel and ore"),
    gettext_noop(
        "The Solar Converter gives fuel, and the Lunar Mine ore. Ore is scarcer: "
        "the Mine takes no ship lower than the highest one there."
    ),
)
HUB = Lesson(
    "hub",
    gettext_noop("The slow, sure way to a colony"),
    gettext_noop(
        "Each ship at the Colonist Hub moves your colony on one circle. From the seventh it can launch."
    ),
)
SHIPYARD = Lesson(
    "shipyard",
    gettext_noop("Build a ship"),
    gettext_noop(
        "You have a pair, and can pay the Shipyard. One more die in every turn is the best start there is."
    ),
)
MARKET = Lesson(
    "market",
    gettext_noop("Trade fuel for ore"),
    gettext_noop("A pair at the Orbital Market lets you buy ore all turn. The lower the pair, the cheaper."),
)
POWERS = Lesson(
    "powers",
    gettext_noop("Tech cards"),
    gettext_noop(
        "Tap your card, then its target, to use it for fuel once a turn. "
        "Or tap Discard for its stronger power."
    ),
)
ARTIFACT = Lesson(
    "artifact",
    gettext_noop("More tech"),
    gettext_noop(
        "Dock ships worth 8 or more at the Alien Artifact in one turn, and claim a card from the display."
    ),
)
OUTPOST = Lesson(
    "outpost",
    gettext_noop("A run makes a raid"),
    gettext_noop("Three values in a row can dock at the Raiders’ Outpost, and steal 4 resources or a card."),
)
QUICK_COLONY = Lesson(
    "quick-colony",
    gettext_noop("A colony at once"),
    gettext_noop(
        "The Colony Constructor lands one for three equal ships and 3 ore. "
        "The Terraforming Station does it for a 6, 1 fuel and 1 ore, but keeps the ship."
    ),
)
LANDING = Lesson(
    "landing",
    gettext_noop("Choose your ground"),
    gettext_noop("The most colonies on a territory win a point and its bonus. In a tie, nobody has either."),
)
LIMIT = Lesson(
    "limit",
    gettext_noop("Eight at most"),
    gettext_noop("You keep only 8 fuel and ore together when your turn ends. Spend the rest."),
)
ENDGAME = Lesson(
    "endgame",
    gettext_noop("The end is near"),
    gettext_noop(
        "Someone has one colony left. When it lands the game stops at once, and the highest score wins."
    ),
)


def lessons(scene: Scene[View]) -> list[Lesson]:
    if not scene.moves:
        return []
    view = scene.view
    docks = {move.split()[-1] for move in scene.moves if move.startswith("dock")}
    due = {
        GOAL: True,
        SHIPS: bool(docks),
        RESOURCES: box.MINE in docks or box.SOLAR in docks,
        LANDING: isinstance(view.step, Landing),
        SHIPYARD: box.SHIPYARD in docks,
        QUICK_COLONY: box.CONSTRUCTOR in docks or box.TERRAFORMER in docks,
        HUB: box.HUB in docks and view.round > 1,
        MARKET: box.MARKET in docks,
        OUTPOST: box.OUTPOST in docks,
        POWERS: any(move.startswith("use") for move in scene.moves),
        ARTIFACT: box.ARTIFACT in docks and view.round > 2,
        LIMIT: view.player.fuel + view.player.ore > box.RESOURCE_LIMIT,
        ENDGAME: any(player.colonies_left == 1 for player in view.players),
    }
    return [
        Lesson(key, gettext(title), gettext(text)) for (key, title, text), is_due in due.items() if is_due
    ]
