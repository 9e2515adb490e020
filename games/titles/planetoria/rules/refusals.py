"""Why a move is not legal, told from what its player can see."""

from random import Random

from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.planetoria.rules import placing
from games.titles.planetoria.rules.actions import source_of
from games.titles.planetoria.rules.card_text import name_of
from games.titles.planetoria.rules.combat import attack_targets, guarded
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.counters import usable_counters
from games.titles.planetoria.rules.effects import has_element, ships
from games.titles.planetoria.rules.limits import fusions_left, strategies_left
from games.titles.planetoria.rules.moves import legal_moves, mover
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIELDS,
    FIRST_TURN,
    LANDING,
    MOTHERSHIP_GUARD,
    PLANET_GUARD,
    Answer,
    Arming,
    Attack,
    Field,
    JointAttack,
    PickedCard,
    State,
    Strategy,
    Upkeep,
)
from games.titles.planetoria.rules.view import View, sample

NO_CARD = gettext_noop("You have no card on that field.")
AFTER_SETUP = ("attack", "join", "shift", "land", "launch", "repair", "cure", "refit", "relieve")
STEPS: dict[type, str] = {
    Upkeep: gettext_noop("You cannot pay for all your ships: scrap one first."),
    Answer: gettext_noop("Fire a counter that fits and that you can pay for, or pass."),
    JointAttack: gettext_noop("Finish the joint attack: add a ship or choose a target. Undo calls it off."),
    Arming: gettext_noop("Choose a threshold from 1 to 20 first."),
    PickedCard: gettext_noop("Place or use the card that you picked. Undo puts it back."),
}


def why_not(view: View, move: Move) -> str:
    state = sample(view, Random(0))  # Made from the view alone, so no reason can reveal a secret.
    if state.ending:
        return _("The game is over.")
    if view.seat != mover(state):
        return _("It is not your turn.")
    if reason := _reason(state, move.split()):
        return reason
    return _(STEPS[type(state.step)]) if state.step else _("That is not a move in this position.")


def _reason(state: State, words: list[str]) -> str:
    match words, state.step:
        case ["strike", target], JointAttack():
            return _target(state, target)
        case ["join", field], JointAttack(attackers):
            if field in attackers:
                return _("%(card)s has joined already. Undo takes it out.") % _card_on(state, field)
            return _attacker(state, field)
        case ["fire", field], Answer(action):
            return _firing(state, field, action)
        case ["place" | "hide" | "use", slug, *_], PickedCard(held) if slug == held:
            return _action(state, words)
    return "" if state.step else _action(state, words) or _unpicked(state, words)


def _card_on(state: State, field: Field) -> dict[str, str]:
    """The active player's card by name, since a move can involve two of them."""
    name = name_of(state.own.fields[field].cards)
    return {"card": _("%(card)s on %(field)s") % {"card": name, "field": field}}


def _spent(state: State, field: Field) -> str:
    return _("%(card)s is spent: it cannot attack or move again this turn.") % _card_on(state, field)


def _firing(state: State, field: Field, action: Attack | Strategy) -> str:
    side = state.enemy  # The player who answers is not the active one.
    if field not in side.fields:
        return _(NO_CARD)
    if field in usable_counters(state, action):
        return ""
    card = state.cards[side.fields[field].cards[0]]
    if card.counter is None:
        return _("%(card)s is not a counter.") % {"card": _(card.name)}
    if isinstance(action, Attack) and card.counter.trigger != "on-attack":
        return _("%(card)s answers strategies, not attacks.") % {"card": _(card.name)}
    if isinstance(action, Strategy) and card.counter.trigger != "on-strategy":
        return _("%(card)s answers attacks, not strategies.") % {"card": _(card.name)}
    if side.energy < card.cost(card.counter):
        return _too_costly(card, card.cost(card.counter), side.energy)
    if card.needs and not has_element(state, 1 - state.active, card.needs, but=field):
        return _lacks_element(card)
    return _("%(card)s needs an attacking ship, and the mothership attacks alone.") % {"card": _(card.name)}


def _too_costly(card: Card, cost: int, energy: int) -> str:
    words = _("%(card)s costs %(cost)d energy, and you have %(energy)d.")
    return words % {"card": _(card.name), "cost": cost, "energy": energy}


def _lacks_element(card: Card) -> str:
    words = _("%(card)s needs another face-up %(element)s card on your side.")
    return words % {"card": _(card.name), "element": _(card.needs)}


def _unpicked(state: State, words: list[str]) -> str:
    if len(words) > 1 and f"pick {words[1]}" in legal_moves(state):
        return _("Your deck offers too many moves to list: send “%(move)s” first.") % {
            "move": f"pick {words[1]}"
        }
    return ""


def _action(state: State, words: list[str]) -> str:
    match words:
        case [verb, *_] if state.in_setup and verb in AFTER_SETUP:
            return _("There is no moving, attacking or repairing during setup.")
        case ["break" | "destroy" | "damage" | "attack-all", target]:
            return _quick_attack(state, target)
        case ["reinforce"]:
            return _("You have no card to reinforce a free battle field with just now.")
        case ["attack", field, target]:
            return _attacker(state, field) or _target(state, target)
        case ["join", first, second]:
            order = _("Name two different ships, from left to right.")
            return _attacker(state, first) or _attacker(state, second) or order
        case ["place" | "hide" as verb, slug, field]:
            return _deck_card(state, slug) or _placing(state, state.cards[slug], field, hidden=verb == "hide")
        case ["use", source, *targets]:
            return _using(state, source, targets)
        case ["shift" | "land" | "launch", origin, field]:
            return _moving(state, origin, field)
        case ["repair" | "cure", field, *_]:
            return _repairing(state, field)
        case ["relieve", field] if f"refit {field}" in legal_moves(state):
            return _("You have no ship that could take its place just now.")
        case ["refit" | "relieve", _field]:
            return _(
                "That takes a damaged, face-up ship in the battle zone that is not spent, a free landing "
                "field, and a turn in which the mothership has not been repaired."
            )
        case ["turn-up", field]:
            return _("That card is face up already.") if field in state.own.fields else _(NO_CARD)
        case ["arm" | "disarm", field]:
            return _arming(state, field)
        case ["take-back", _]:
            return _(
                "Up to %(most)d placed cards can be taken back, during setup and before you use an effect."
            ) % {"most": placing.MAX_TAKE_BACKS}
        case ["suggest"]:
            return _("An opening is suggested only during setup, on empty fields.")
    return ""


def _quick_attack(state: State, target: Field) -> str:
    if state.in_setup:
        return _("There is no moving, attacking or repairing during setup.")
    if target not in attack_targets(state):
        return _target(state, target)
    return _("Your ready units cannot do that to this card.")


def _attacker(state: State, field: Field) -> str:
    piece = state.own.fields.get(field)
    if piece is None:
        return _(NO_CARD)
    if piece.attack is None:
        return _("%(card)s has no attack value.") % _card_on(state, field)
    if field not in BATTLE:
        return _("Only units in the battle zone can attack. Launch it first.")
    if piece.spent:
        return _spent(state, field)
    if piece.jammed:
        return _("%(card)s is jammed. Land it and repair it to remove the jam.") % _card_on(state, field)
    return ""


def _target(state: State, field: Field) -> str:
    fields = state.enemy.fields
    if field not in fields:
        return _("The enemy has no card there.")
    if field == "P" and guarded(fields, PLANET_GUARD, state.beginner):
        return _("The planet is guarded. Clear B5, B6 and B7 first.")
    if field in (*LANDING, "M") and guarded(fields, MOTHERSHIP_GUARD, state.beginner):
        return _("The mothership and the landing zone are guarded. Clear B1, B2 and B3 first.")
    return _("The mothership's shield covers the landing zone. Break it first.") if field in LANDING else ""


def _deck_card(state: State, slug: str) -> str:
    if slug not in state.own.deck:
        return _("There is no such card in your deck.")
    return _("The starter's deck is closed in turn 1.") if state.turn == FIRST_TURN else ""


def _destination(state: State, field: Field) -> str:
    if field in BATTLE and field not in state.battle:
        return _("The beginner variant has only the battle fields B1 to B4.")
    if field in LANDING and state.own.landing_closed:
        return _("Your landing zone was lost with your mothership.")
    if field not in FIELDS:
        return _("That is not a field on your side.")
    return _("That field is taken.") if field in state.own.fields else ""


def _placing(state: State, card: Card, field: Field, *, hidden: bool) -> str:
    if not placing.can_place(state, card):
        return _("With no energy you cannot place a ship.")
    if not any(placing.free_fields(state)):
        return _("You have no free field.")
    if field in ("M", "P"):
        return _("Cards are placed on battle and landing fields.")
    if hidden and field in BATTLE and card.kind == "ship" and not card.cloak:
        return _("Only a ship with Cloak can lie face down in the battle zone.")
    return _destination(state, field)


def _using(state: State, source: str, targets: list[str]) -> str:
    field, part = source_of(source)
    piece = state.own.fields.get(field)
    if piece is None:
        if reason := _(NO_CARD) if field in FIELDS else _deck_card(state, source):
            return reason
        card, field = state.cards[source], ""
    elif part < len(piece.cards):
        card = state.cards[piece.cards[part]]
    else:
        return _("That ship is not fused.")
    if card.use is None:
        return _("%(card)s has no effect to use.") % {"card": _(card.name)}
    if card.kind == "ship" and not (piece and piece.face_up and field in BATTLE):
        return _("A ship's effect works only while it is face up in the battle zone.")
    if piece and part in piece.used:
        return _("%(card)s has used its effect this turn.") % {"card": _(card.name)}
    if card.slug in state.tally.strategies:
        return _("You have used %(card)s this turn, and may use one card of a name per turn.") % {
            "card": _(card.name)
        }
    planet = state.planet_card(state.active)
    if card.kind == "strategy" and strategies_left(planet, state.tally) == 0:
        words = _("You have used the %(count)d strategies that %(planet)s allows in a turn.")
        return words % {"count": len(state.tally.strategies), "planet": _(planet.name)}
    if card.use.target == "pair" and fusions_left(planet, state.tally) == 0:
        return _("You have fused this turn, and %(planet)s allows one fusion a turn.") % {
            "planet": _(planet.name)
        }
    if card.use.hostile and state.in_setup:
        return _("Nothing may affect the opponent during setup.")
    if card.open and not (piece and piece.face_up):
        return _("%(card)s works only while it lies face up on a field.") % {"card": _(card.name)}
    if state.own.energy < card.cost(card.use):
        return _too_costly(card, card.cost(card.use), state.own.energy)
    if card.needs and not has_element(state, state.active, card.needs, but=field):
        return _lacks_element(card)
    if not piece and f"pick {source}" in legal_moves(state):
        return ""
    return _wrong_target(state, card, targets)


def _wrong_target(state: State, card: Card, targets: list[str]) -> str:
    assert card.use
    places = {"card": _(card.name), "level": card.use.amounts.get("salvage")}
    if places["level"]:
        return _("%(card)s needs a ship of up to level %(level)d in your scrapyard.") % places
    if card.use.target == "pair":
        return (
            _unfit_pair(state, targets)
            or _("%(card)s needs two face-up ships in your battle zone that can fuse.") % places
        )
    if card.use.target == "foes" and not ships(state.enemy, BATTLE):
        return _("%(card)s needs a face-up enemy ship in the battle zone.") % places
    words = {
        "host": _("%(card)s needs a face-up ship of yours that has no modification yet."),
        "ally": _("%(card)s needs one of your face-up ships."),
        "docked": _("%(card)s needs a face-up ship in your landing zone."),
        "foe": _("%(card)s needs a face-up enemy ship in the battle zone."),
        "secret": _("%(card)s needs a face-down enemy card or an enemy strategy."),
    }
    return words.get(card.use.target, _("%(card)s takes no target.")) % places


def _unfit_pair(state: State, fields: list[str]) -> str:
    named = {field: state.own.fields[field] for field in ships(state.own, BATTLE) if field in fields}
    for field, piece in named.items():
        if piece.attacked:
            return _("%(card)s has attacked this turn, so it cannot fuse.") % _card_on(state, field)
        if len(piece.cards) > 1:
            return _("%(card)s is fused already.") % _card_on(state, field)
    if sum(bool(piece.modification) for piece in named.values()) > 1:
        return _("Two ships that both carry a modification cannot fuse.")
    return ""


def _moving(state: State, origin: Field, field: Field) -> str:
    piece = state.own.fields.get(origin)
    if piece is None:
        return _(NO_CARD)
    if piece.kind in ("strategy", "planet"):
        return _("Only ships and the mothership can move.")
    if piece.spent:
        return _spent(state, origin)
    if origin not in BATTLE and not placing.free_fields(state)[0]:
        return _("%(card)s cannot launch: you have no free battle field.") % _card_on(state, origin)
    if reason := _destination(state, field):
        return reason
    if origin not in BATTLE and field not in BATTLE:
        return _("A landed unit can only launch into the battle zone.")
    if field == "M" and piece.kind == "ship":
        return _("Only the mothership lands on M.")
    if field in LANDING and piece.kind == "mothership":
        return _("The mothership lands only on M.")
    return _("A unit shifts within the battle zone, lands from it or launches into it.")


def _repairing(state: State, field: Field) -> str:
    piece = state.own.fields.get(field)
    if piece is None:
        return _(NO_CARD)
    if field != "M" and not (field in LANDING and piece.kind == "ship" and piece.face_up):
        return _("Only face-up ships in the landing zone, and the mothership on its field, can be repaired.")
    if piece.repaired:
        return _("That unit has been repaired this turn.")
    if field not in placing.repairable(state):
        return _("A turn's repairs go to your ships or to your mothership, never both.")
    return _(
        "A repair restores 1 to 4 missing points (a mothership's shield or life), or removes one debuff."
    )


def _arming(state: State, field: Field) -> str:
    if state.ask:
        return _("Counters are not armed at this table: you are asked each time.")
    if field in state.rearmed:
        return _("A counter can be set once per turn.")
    return _("You have no such counter on that field.")
