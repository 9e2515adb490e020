"""What is asked of the player, and how each legal move is put to them."""

from collections.abc import Iterable

from games.core.board import Offer, Path
from games.core.engine import Move
from games.titles.planetoria.board.faces import name_of
from games.titles.planetoria.board.taps import deck_key, enemy_key, price, repair_words
from games.titles.planetoria.rules.actions import source_of
from games.titles.planetoria.rules.combat import strength
from games.titles.planetoria.rules.components import ENEMY_TARGETS, Ability
from games.titles.planetoria.rules.placing import repair_splits
from games.titles.planetoria.rules.state import (
    FIRST_TURN,
    LANDING,
    Answer,
    Arming,
    Attack,
    Field,
    Holding,
    Piece,
    Squad,
    Strategy,
    Upkeep,
)
from games.titles.planetoria.rules.view import SideView, View


def prompt(view: View) -> str:
    match view.step:
        case Upkeep():
            return f"You have {view.own.energy} energy, too little for all your ships. Scrap one."
        case Squad(attackers):
            return f"Joint attack of strength {_strength(view, attackers)}: tap a target or another ship."
        case Arming(field):
            counter = view.cards[_own(view, field).cards[0]].counter
            size = "attack strength" if counter and counter.trigger == "on-attack" else "strategy level"
            return f"From what {size} should {_named(view.own, field)} fire?"
        case Holding(slug):
            return f"Place or use {view.cards[slug].name}."
        case Answer(Attack(attackers, target)):
            force = _strength(view, attackers)
            return f"{_named(view.own, target)} is attacked with strength {force}. Fire a counter, or pass."
        case Answer(Strategy(slug)):
            return f"The enemy uses {view.cards[slug].name}. Fire a counter, or pass."
    if view.in_setup:
        return "Set up: tap a deck card, then a field."
    if view.turn == FIRST_TURN:
        return "Attacks are halved and your deck is closed, this turn only."
    return "Tap a card, then its target."


def offer(view: View, move: Move) -> Offer:
    own, squad = view.own, view.step.attackers if isinstance(view.step, Squad) else ()
    match move.split():
        case ["place" | "hide" as verb, slug, field]:
            label = f"Place {view.cards[slug].name} face {'up' if verb == 'place' else 'down'} on {field}"
            return Offer(label, [(*_from_deck(view, slug), field)])
        case ["attack", field, target]:
            label = f"Attack {_named(view.enemy, target)} with {_named(own, field)}"
            return Offer(label, [(field, enemy_key(target))], _attack_preview(view, (field,), target))
        case ["strike", target]:
            label = f"Attack {_named(view.enemy, target)} together"
            return Offer(label, [(enemy_key(target),)], _attack_preview(view, squad, target))
        case ["join", *fields]:
            label = f"Add {' and '.join(_named(own, field) for field in fields)} to a joint attack"
            paths = [*dict.fromkeys([tuple(fields), tuple(reversed(fields))])]
            return Offer(label, paths, f"Join: {_strength(view, (*squad, *fields))}")
        case ["use", source, *targets]:
            return _use(view, source, targets)
        case ["shift" | "land" | "launch" as verb, origin, field]:
            label = f"{verb.title()} {_named(own, origin)} to {field}"
            return Offer(label, [(origin, field)], verb.title())
        case ["repair", field, shield, life]:
            is_full = int(shield) + int(life) == max(map(sum, repair_splits(_own(view, field))))
            label = f"Repair {repair_words(int(shield), int(life))} of {_named(own, field)}"
            return Offer(label, [(field, f"repair-{shield}-{life}" if is_full else "repair-less")])
        case ["cure", field, debuff]:
            return Offer(f"Remove the {debuff} from {_named(own, field)}", [(field, f"cure-{debuff}")])
        case ["threshold", threshold]:
            return Offer(f"Arm it with threshold {threshold}", [(f"threshold-{threshold}",)])
        case ["pick", slug]:
            return Offer(f"Pick {view.cards[slug].name} from your deck", [(deck_key(slug),)])
        case [verb, field]:
            words = "Set the threshold of" if verb == "arm" else verb.replace("-", " ").capitalize()
            return Offer(f"{words} {_named(own, field)}", [(field, verb)])
        case ["suggest"]:
            return Offer("Suggest an opening")
        case ["pass"]:
            return Offer("Pass")
    return Offer("Finish setup" if view.in_setup else "End turn")


def _own(view: View, field: Field) -> Piece:
    piece = view.own.piece(field)
    assert piece
    return piece


def _named(side: SideView, field: Field) -> str:
    piece = side.piece(field)
    if piece is None:
        return f"the hidden card on {field}"
    return name_of(piece.cards) if field in ("M", "P") else f"{name_of(piece.cards)} on {field}"


def _from_deck(view: View, slug: str) -> Path:
    return () if isinstance(view.step, Holding) else (deck_key(slug),)


def _use(view: View, source: str, targets: list[str]) -> Offer:
    field, part = source_of(source)
    piece = view.own.piece(field)
    card = view.cards[piece.cards[part] if piece else source]
    assert card.use
    start = (field,) if piece else _from_deck(view, source)
    # A unit's effect needs a tap of its own, or it could not be told from attacking and joining.
    if not targets or card.kind in ("ship", "mothership"):
        start += (f"use-{source}",)
    preview = ""
    if "salvage" in card.use.amounts:
        keys, aim = [f"salvage-{targets[0]}"], f"salvage {name_of(targets)}"
    elif card.use.target in ENEMY_TARGETS and targets:
        keys, aim = [enemy_key(targets[0])], f"enemy {_named(view.enemy, targets[0])}"
        preview = _effect_preview(card.use, view.enemy.piece(targets[0]))
    else:
        keys, aim = targets, " with ".join(_named(view.own, target) for target in targets)
        preview = _effect_preview(card.use, None) if targets else ""
    where = f" from {field}{', its second half' * part}" if piece else ""
    return Offer(f"Use {card.name}{where}{price(card)}{': ' if aim else ''}{aim}", [(*start, *keys)], preview)


def _strength(view: View, attackers: Iterable[Field]) -> int:
    side = view.sides[view.active]
    return strength(
        (piece for field in attackers if (piece := side.piece(field))), side.fleet_bonus, view.turn
    )


def _attack_preview(view: View, attackers: Iterable[Field], field: Field) -> str:
    """What the attack would do, if no counter answers it."""
    force, target = _strength(view, attackers), view.enemy.piece(field)
    if not force:
        return "No harm"
    if field in LANDING or (target and target.kind == "strategy"):
        return "Destroy"
    return _blow(target, force, target.shield) if target else f"{force} at ?"


def _blow(target: Piece, force: int, shield: int) -> str:
    if shield:
        return "Break shield" if force >= shield else "No harm"
    return "Destroy" if force >= target.life else f"−{force} life"


def _effect_preview(ability: Ability, target: Piece | None) -> str:
    word, amount = ability.effects[0][:2]
    if target and word in ("hit", "pierce"):
        return _blow(target, amount, target.shield if word == "hit" else 0)
    return {"plus": "Attach", "cure": "Mend"}.get(word, f"{word.title()} {amount or ''}".strip())
