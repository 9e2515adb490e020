"""What a guided first game explains, each thing when it first matters."""

from games.core.board import Lesson, Scene
from games.core.wording import gettext, gettext_noop
from games.titles.planetoria.rules.state import FIRST_TURN, Piece
from games.titles.planetoria.rules.turns import FIRST_UPKEEP
from games.titles.planetoria.rules.view import View

LESSONS = {
    "goal": (
        gettext_noop("Destroy their planet"),
        gettext_noop(
            "Theirs is at the top left. Nothing is shuffled or drawn: you can play any card in your deck. "
            "A ship shows its attack in red, shield in blue and life in green. Tap a card to read it."
        ),
    ),
    "setup": (
        gettext_noop("Lay out your fleet"),
        gettext_noop(
            "Tap a card in your deck, then a free field; “Hide” there means face down. "
            "Or let “Suggest” lay out an opening, and take back what you would rather change."
        ),
    ),
    "guards": (
        gettext_noop("Two protection zones"),
        gettext_noop(
            "Any card on B5, B6 or B7 keeps attacks off your planet. "
            "B1 to B3 do the same for your mothership and landing zone."
        ),
    ),
    "attack": (
        gettext_noop("Attacking"),
        gettext_noop(
            "Tap an enemy card to be offered the cheapest attack on it. Or tap a ship of yours, and each "
            "target shows what would happen. "
            "Each ship attacks once a turn, and the target does not strike back."
        ),
    ),
    "shields": (
        gettext_noop("Shields break at once or not at all"),
        gettext_noop(
            "An attack weaker than a shield does nothing, and one that breaks it takes no life. "
            "Tap several ships before the target to add up their attacks."
        ),
    ),
    "first-turn": (
        gettext_noop("The starter holds back"),
        gettext_noop("In the very first turn, attacks are halved and the deck stays closed."),
    ),
    "counters": (
        gettext_noop("Counters"),
        gettext_noop(
            "A counter on one of your fields answers the enemy in their turn. An armed one fires by itself; "
            "raise its threshold to save it for a big attack."
        ),
    ),
    "hidden": (
        gettext_noop("Face-down cards"),
        gettext_noop(
            "A hidden enemy card may be a counter. "
            "A weak attack can draw it out before you risk a strong one."
        ),
    ),
    "strategies": (
        gettext_noop("Strategies"),
        gettext_noop(
            "Tap a strategy in your deck, then its target. Your planet’s card may limit how many a turn. "
            "A star on a ship, planet or mothership is an effect to use once a turn. "
            "One with no cost and no target also gets a button below, after “Reinforce”."
        ),
    ),
    "upkeep": (
        gettext_noop("Energy runs out"),
        gettext_noop(
            "Each ship costs 1 energy at the start of your turn, and energy hardly comes back. "
            "Ships that you cannot pay for are scrapped."
        ),
    ),
    "repair": (
        gettext_noop("Repairs"),
        gettext_noop(
            "Tap a damaged ship, then “Land”, to remove a debuff or restore 4 points. "
            "To choose the repair, move it to a landing field and tap it there. "
            "It can launch again, but not attack in the same turn."
        ),
    ),
    "planet": (
        gettext_noop("The way is open"),
        gettext_noop(
            "Nothing guards the enemy planet. Break its shield with one attack, and the rest take life, "
            "up to any limit on its card."
        ),
    ),
}


def lessons(scene: Scene[View]) -> list[Lesson]:
    view = scene.view
    verbs = {move.split()[0] for move in scene.moves}
    own = [piece for piece in view.own.fields.values() if isinstance(piece, Piece)]
    due = {
        "goal": True,
        "setup": view.in_setup and bool(verbs),
        "guards": not view.beginner and len(own) > 2,
        "attack": "attack" in verbs,
        "shields": "join" in verbs,
        "first-turn": view.turn == FIRST_TURN,
        "counters": any(view.cards[piece.cards[0]].counter for piece in own),
        "hidden": "attack" in verbs and any(not piece.face_up for piece in view.enemy.fields.values()),
        "strategies": "use" in verbs and not view.in_setup,
        "upkeep": view.turn >= FIRST_UPKEEP,
        "repair": "refit" in verbs,
        "planet": any(move.startswith("attack") and move.endswith(" P") for move in scene.moves),
    }
    return [Lesson(key, *map(gettext, lesson)) for key, lesson in LESSONS.items() if due[key]]
