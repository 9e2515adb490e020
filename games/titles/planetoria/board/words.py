"""What is asked of the player, each move in words, and how the game ended."""

from collections.abc import Sequence

from games.core.board import ScoreRow
from games.core.engine import Kit, Move, Options
from games.core.wording import gettext as _
from games.core.wording import pgettext
from games.titles.planetoria.board.taps import card_used, joint_strength, usually_hidden, with_cost
from games.titles.planetoria.rules.actions import SECOND_PART
from games.titles.planetoria.rules.card_text import name_of
from games.titles.planetoria.rules.components import ENEMY_TARGETS
from games.titles.planetoria.rules.decks import list_of, read_deck
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import (
    FIRST_TURN,
    LAST_ROUND,
    Answer,
    Arming,
    Attack,
    Field,
    JointAttack,
    PickedCard,
    Strategy,
    Upkeep,
)
from games.titles.planetoria.rules.view import SideView, View


def prompt(view: View) -> str:
    own = view.own
    match view.step:
        case Upkeep():
            words = _("You have %(energy)d energy, too little for all your ships. Scrap one.")
            return words % {"energy": own.energy}
        case JointAttack(attackers):
            words = _("Joint attack of strength %(strength)d: tap a target or another ship.")
            return words % {"strength": joint_strength(view, attackers)}
        case Arming(field):
            counter = card_used(view, field)[1].counter
            if counter and counter.trigger == "on-attack":
                return _("From what attack strength should %(card)s fire?") % {"card": _named(own, field)}
            return _("From what strategy level should %(card)s fire?") % {"card": _named(own, field)}
        case PickedCard(slug):
            card = view.cards[slug]
            words = (
                _("Place %(card)s face down, or use it.")
                if usually_hidden(card)
                else _("Place or use %(card)s.")
            )
            return (_("Place %(card)s.") if card.kind == "ship" else words) % {"card": _(card.name)}
        case Answer(Attack(attackers, target)):
            words = _("%(card)s is attacked with strength %(strength)d. Fire a counter, or pass.")
            return words % {"card": _named(own, target), "strength": joint_strength(view, attackers)}
        case Answer(Strategy(slug)):
            return _("The enemy uses %(card)s. Fire a counter, or pass.") % {"card": name_of([slug])}
    if view.in_setup:
        return _("Set up: tap a deck card, then a field.")
    if view.turn == FIRST_TURN:
        return _("Attacks are halved and your deck is closed, this turn only.")
    return _("Tap a card of yours, or an enemy to attack.")


def label(view: View, move: Move, names: Sequence[str]) -> str:
    own = view.own
    match move.split():
        case ["place" | "hide" as verb, slug, field]:
            up, down = _("Place %(card)s face up on %(field)s"), _("Place %(card)s face down on %(field)s")
            return (up if verb == "place" else down) % {"card": name_of([slug]), "field": field}
        case ["attack", field, target]:
            places = {"target": _named(view.enemy, target), "card": _named(own, field)}
            return _("Attack %(target)s with %(card)s") % places
        case ["break" | "destroy" | "damage" | "attack-all" as verb, target]:
            words = {
                "break": _("Break the shield of %(target)s with the cheapest attack"),
                "destroy": _("Destroy %(target)s with the cheapest attacks"),
                "damage": _("Take all the life that %(target)s can lose this turn"),
                "attack-all": _("Attack %(target)s with all ready units"),
            }
            return words[verb] % {"target": _named(view.enemy, target)}
        case ["strike", target]:
            return _("Attack %(target)s together") % {"target": _named(view.enemy, target)}
        case ["join", first, second]:
            places = {"first": _named(own, first), "second": _named(own, second)}
            return _("Add %(first)s and %(second)s to a joint attack") % places
        case ["use", source, *targets]:
            return _use_label(view, source, targets)
        case ["shift" | "land" | "launch" as verb, origin, field]:
            words = {
                "shift": _("Shift %(card)s to %(field)s"),
                "land": _("Land %(card)s on %(field)s"),
                "launch": _("Launch %(card)s to %(field)s"),
            }
            return words[verb] % {"card": _named(own, origin), "field": field}
        case ["repair", field, shield, life]:
            places = {"amounts": repair_amounts(int(shield), int(life)), "card": _named(own, field)}
            return _("Repair %(amounts)s of %(card)s") % places
        case ["cure", field, debuff]:
            words = {
                "jam": _("Remove the jam from %(card)s"),
                "weakness": _("Remove the weakness from %(card)s"),
                "corrosion": _("Remove the corrosion from %(card)s"),
            }
            return words[debuff] % {"card": _named(own, field)}
        case ["threshold", threshold]:
            return _("Arm it with threshold %(threshold)s") % {"threshold": threshold}
        case ["pick", slug]:
            return _("Pick %(card)s from your deck") % {"card": name_of([slug])}
        case [verb, field]:
            words = {
                "join": _("Add %(card)s to a joint attack"),
                "refit": _("Land and repair %(card)s"),
                "relieve": _("Land, repair and replace %(card)s"),
                "arm": _("Set the threshold of %(card)s"),
                "disarm": _("Disarm %(card)s"),
                "turn-up": _("Turn up %(card)s"),
                "take-back": _("Take back %(card)s"),
                "scrap": _("Scrap %(card)s"),
                "fire": _("Fire %(card)s"),
            }
            return words[verb] % {"card": _named(own, field)}
        case ["reinforce"]:
            return _("Reinforce")
        case ["suggest"] if own.secrets and own.secrets.opening:
            return _("My opening")
        case ["suggest"]:
            return pgettext("opening", "Suggest")
        case ["pass"]:
            return pgettext("counter", "Pass")
    return _("Finish setup") if view.in_setup else _("End turn")


def repair_amounts(shield: int, life: int) -> str:
    if shield and life:
        return _("%(shield)d shield and %(life)d life") % {"shield": shield, "life": life}
    return _("%(shield)d shield") % {"shield": shield} if shield else _("%(life)d life") % {"life": life}


def _named(side: SideView, field: Field) -> str:
    piece = side.piece(field)
    if piece is None:
        return _("the face-down card on %(field)s") % {"field": field}
    if field in ("M", "P"):
        return name_of(piece.cards)
    return _("%(card)s on %(field)s") % {"card": name_of(piece.cards), "field": field}


def _use_label(view: View, source: str, targets: list[str]) -> str:
    field, card = card_used(view, source)
    assert card.use
    if source.endswith(SECOND_PART):
        words = _("Use %(card)s, the second half of %(field)s")
    else:
        words = _("Use %(card)s from %(field)s") if field else _("Use %(card)s")
    places = {"action": with_cost(words % {"card": _(card.name), "field": field}, card)}
    if not targets:
        return places["action"]
    if "salvage" in card.use.amounts:
        return _("%(action)s: salvage %(target)s") % {**places, "target": name_of(targets)}
    if card.use.target in ENEMY_TARGETS:
        return _("%(action)s: against %(target)s") % {**places, "target": _named(view.enemy, targets[0])}
    places["target"] = _named(view.own, targets[0])
    if len(targets) == 1:
        return _("%(action)s: %(target)s") % places
    return _("%(action)s: %(target)s with %(other)s") % {**places, "other": _named(view.own, targets[1])}


def round_name(view: View) -> str:
    return _("Setup") if view.in_setup else _("Round %(number)d") % {"number": view.turn // 2}


def shown_scores(view: View, scores: Sequence[int]) -> list[str]:
    """A score is the life that a planet has lost, so an unharmed winner has 0. Its life says more."""
    return [f"{side.planet.life}/{side.planet.max_life}" for side in view.sides]


def score_offset(kit: Kit, options: Options) -> int:
    """The planet's full life."""
    cards = SETS[options["cards"]]
    planet = next(cards[slug] for slug in read_deck(list_of(kit), cards) if cards[slug].kind == "planet")
    return planet.beginner_life if options.get("beginner") == "yes" else planet.life


def score_sheet(view: View) -> list[ScoreRow]:
    planets = [side.planet for side in view.sides]
    return [
        ScoreRow(_("Planet’s full life"), [planet.max_life for planet in planets]),
        ScoreRow(_("Life lost"), [planet.max_life - planet.life for planet in planets]),
    ]


def ending(view: View, names: Sequence[str]) -> str:
    planets = [side.planet for side in view.sides]
    if view.ending == "planet":
        loser = next(seat for seat, planet in enumerate(planets) if not planet.life)
        places = {"name": names[loser], "planet": name_of(planets[loser].cards), "round": view.turn // 2}
        return _("%(name)s's planet, %(planet)s, was destroyed in round %(round)d.") % places
    if view.ending == "idle":
        cause = _("Nobody acted for four turns in a row.")
    elif view.ending == "rounds":
        cause = _("Round %(number)d, the last, is over.") % {"number": LAST_ROUND}
    else:
        return ""
    least, most = sorted(planet.max_life - planet.life for planet in planets)
    if least == most:
        outcome = _("Both planets stand and have lost the same life, so it is a draw.")
    else:
        outcome = _("Both planets stand, so the one that lost less life wins: %(least)d against %(most)d.")
    return " ".join([cause, outcome % {"least": least, "most": most}])
