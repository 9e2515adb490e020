"""What a guided first game explains, as each thing comes up."""

from games.core.board import Lesson, Scene
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import ACTION_NAMES
from games.titles.moon.rules.view import View

PAIRS = Lesson(
    "pairs",
    "Pick a pair",
    "Each pair is a number and an action. Tap one, and the spaces where its number fits light up. "
    "Everyone chooses at the same time, and several can take the same pair.",
)
RISING = Lesson(
    "rising",
    "Numbers must rise",
    "Along a floor, row or path, each number must be greater than all before it. Put low numbers early "
    "and high ones late, and leave room: 7, 8 and 9 are the commonest cards.",
)
FLOORS = Lesson(
    "floors",
    "The symbol picks the floor",
    "A number goes on a floor with its symbol, or on floor 9. Each room shows above its spaces "
    "what you gain by filling it. Tap any icon to learn what it does.",
)
NEXT = Lesson(
    "next",
    "Look one round ahead",
    "The small symbol after “next” is the action that this pair will have in the coming round.",
)
MISSIONS = Lesson(
    "missions",
    "Three missions",
    gettext_noop(
        "Tap A, B or C to read them. Whoever claims one in the earliest round gets its higher reward. "
        "The game ends when somebody has claimed all three, has filled every space "
        "or has marked every system error."
    ),
)
SOLO = Lesson(
    "solo",
    "Playing against ASTRA",
    "You take the number of one card and the action of another. The third goes to ASTRA, "
    "and each pair shows what that card is worth to it.",
)

# By the first word of a move that is on offer.
BY_VERB = {
    "confirm": Lesson(
        "confirm",
        "Confirm when you are happy",
        "Nobody sees your move until everyone has confirmed. Until then you can still undo it.",
    ),
    "x": Lesson(
        "x", "An X fills any space", "It has no value, so it suits a space where no number fits any more."
    ),
    "activate": Lesson(
        "activate",
        "Inactive rockets",
        gettext_noop(
            "Faint rockets count only if you activate their room before you fill it. "
            "Pick one you will finish."
        ),
    ),
    "wall": Lesson(
        "wall", "Walls make zones", "After a wall, numbers can start low again. Full zones score at the end."
    ),
    "wild": Lesson(
        "wild", "A wild", "Tap the star before you pick a pair, to use any action with its number."
    ),
    "error": Lesson(
        "error",
        "A system error",
        "When no pair fits, you write nothing and mark an error, which costs 5 points.",
    ),
    "cross": Lesson(
        "cross", "ASTRA's effect cards", "ASTRA takes a bonus from you. Give up one that you would not reach."
    ),
    "withhold": Lesson(
        "withhold",
        "Solo bonuses",
        "Each keeps one card from ASTRA. Save them for the cards that it values most.",
    ),
}


def lessons(scene: Scene[View]) -> list[Lesson]:
    public = scene.view.public
    adventure, design = ADVENTURES[public.adventure], DESIGNS[public.adventure]
    verbs = {move.split()[0] for move in scene.moves}
    found = [
        Lesson(f"goal-{design.name}", adventure.title, design.goal),
        SOLO if public.solo else PAIRS,
        RISING,
    ]
    if design.name == "launch":
        found.append(FLOORS)
    found += [lesson for verb, lesson in BY_VERB.items() if verb in verbs]
    if public.round > 1 and not public.solo:
        found.append(NEXT)
    if public.round > 2:
        found.append(MISSIONS)
    if (pair := scene.view.draft and scene.view.draft.pair) and adventure.shift:
        found.append(
            Lesson(f"{design.name}-{pair.action}", ACTION_NAMES[pair.action], design.actions[pair.action])
        )
    return [Lesson(key, _(title), _(text)) for key, title, text in found]
