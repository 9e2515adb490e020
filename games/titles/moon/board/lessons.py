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
    gettext_noop("Pick a pair"),
    gettext_noop(
        "Each pair is a number and an action. Tap one, and the places where its number fits light up. "
        "Everyone chooses at the same time, and several can take the same pair."
    ),
)
RISING = Lesson(
    "rising",
    gettext_noop("Numbers must rise"),
    gettext_noop(
        "Along a floor, row or path, each number must be greater than all before it. Put low numbers early "
        "and high ones late, and leave room: 7, 8 and 9 are the commonest cards."
    ),
)
NEXT = Lesson(
    "next",
    gettext_noop("Look one round ahead"),
    gettext_noop("The small symbol after “next” is the action that this pair will have in the coming round."),
)
MISSIONS = Lesson(
    "missions",
    gettext_noop("Three missions"),
    gettext_noop(
        "Tap A, B or C to read them. Whoever claims one in the earliest round gets its higher reward. "
        "The game ends when somebody has claimed all three, has filled every space "
        "or has marked every system error."
    ),
)
SOLO = Lesson(
    "solo",
    gettext_noop("Playing against ASTRA"),
    gettext_noop(
        "You take the number of one card and the action of another. The third goes to ASTRA, "
        "and each pair shows what that card is worth to it."
    ),
)

# By the first word of a move that is on offer.
BY_VERB = {
    "confirm": Lesson(
        "confirm",
        gettext_noop("Confirm when you are happy"),
        gettext_noop("Nobody sees your move until everyone has confirmed. Until then you can still undo it."),
    ),
    "x": Lesson(
        "x",
        gettext_noop("An X fills any space"),
        gettext_noop("It has no value, so it suits a space where no number fits any more."),
    ),
    "wild": Lesson(
        "wild",
        gettext_noop("A wild"),
        gettext_noop("Tap the star before you pick a pair, to use any action with its number."),
    ),
    "error": Lesson(
        "error",
        gettext_noop("A system error"),
        gettext_noop("When no pair fits, you write nothing and mark an error, which costs 5 points."),
    ),
    "cross": Lesson(
        "cross",
        gettext_noop("ASTRA's effect cards"),
        gettext_noop("ASTRA takes a bonus from you. Give up one that you would not reach."),
    ),
    "withhold": Lesson(
        "withhold",
        gettext_noop("Solo bonuses"),
        gettext_noop("Each keeps one card from ASTRA. Save them for the cards that it values most."),
    ),
}


def lessons(scene: Scene[View]) -> list[Lesson]:
    public = scene.view.public
    adventure, design = ADVENTURES[public.adventure], DESIGNS[public.adventure]
    verbs = {move.split()[0] for move in scene.moves}
    found = [
        Lesson(f"goal-{design.name}", adventure.title, design.goal),
        SOLO if public.solo else PAIRS,
        *([RISING] if adventure.zones(adventure.blank_sheet()) else []),
        *design.lessons,
    ]
    found += [lesson for verb, lesson in {**BY_VERB, **design.lessons_by_verb}.items() if verb in verbs]
    if public.round > 1 and not public.solo:
        found.append(NEXT)
    if public.round > 2:
        found.append(MISSIONS)
    if (pair := scene.view.draft and scene.view.draft.pair) and adventure.shift:
        found.append(
            Lesson(f"{design.name}-{pair.action}", ACTION_NAMES[pair.action], design.actions[pair.action])
        )
    return [Lesson(key, _(title), _(text)) for key, title, text in found]
