"""How each legal move is tapped, and what its last tap shows beforehand."""

from collections.abc import Iterable, Iterator
from random import Random

from games.core.board import Path, Taps
from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import pgettext
from games.titles.planetoria.board import keys
from games.titles.planetoria.board.faces import short_effect
from games.titles.planetoria.rules import quick_attacks, refits
from games.titles.planetoria.rules.actions import SECOND_PART, source_of
from games.titles.planetoria.rules.card_text import name_of
from games.titles.planetoria.rules.combat import strength
from games.titles.planetoria.rules.components import ENEMY_TARGETS, Ability, Card
from games.titles.planetoria.rules.effects import debuffs
from games.titles.planetoria.rules.limits import damage_left
from games.titles.planetoria.rules.placing import free_fields
from games.titles.planetoria.rules.reinforcements import can_reinforce, reserves
from games.titles.planetoria.rules.state import BATTLE, LANDING, Field, JointAttack, PickedCard, Piece, State
from games.titles.planetoria.rules.view import View, sample

MAX_SALVAGE_BUTTONS = 3  # More kinds of ship than this are chosen from a menu.


def taps(view: View, move: Move) -> Taps:
    # The most numerous moves come first.
    match move.split():
        case ["place" | "hide" as verb, slug, field]:
            is_hidden, start = verb == "hide", _from_deck(view, slug)
            if is_hidden != usually_hidden(view.cards[slug]):
                start += (keys.FACE_DOWN if is_hidden else keys.FACE_UP,)
            return Taps([(*start, field)], pgettext("on a field", "Hide") if is_hidden else "")
        case ["use", source, *targets]:
            return _use(view, source, targets)
        case ["attack", field, target]:
            return Taps([(field, keys.enemy_key(target))], _attack_preview(view, (field,), target))
        case ["break" | "destroy" | "damage" | "attack-all" as verb, target]:
            return Taps([(keys.enemy_key(target), keys.quick_key(verb, target))])
        case ["shift", origin, field]:
            return Taps([(origin, field)], pgettext("on a field", "Shift"))
        case ["land", origin, field]:
            return Taps([(origin, field)], pgettext("on a field", "Land"))
        case ["launch", origin, field]:
            return Taps([(origin, field)], pgettext("on a field", "Launch"))
        case ["join", *fields]:
            paths = [*dict.fromkeys([tuple(fields), tuple(reversed(fields))])]
            total = joint_strength(view, (*_joined(view), *fields))
            return Taps(paths, _("Join: %(strength)d") % {"strength": total})
        case ["strike", target]:
            return Taps([(keys.enemy_key(target),)], _attack_preview(view, _joined(view), target))
        case ["repair", field, shield, life]:
            return Taps([(field, keys.repair_key(shield, life))])
        case ["cure", field, debuff]:
            return Taps([(field, f"cure-{debuff}")])
        case ["refit", field]:
            return Taps([(field, keys.refit_key(field))])
        case ["relieve", field]:
            return Taps([(field, keys.relief_key(field))])
        case ["threshold", threshold]:
            return Taps([(keys.threshold_key(threshold),)])
        case ["pick", slug]:
            return Taps([(keys.deck_key(slug),)])
        case [verb, field]:
            return Taps([(field, verb)])
    return Taps()


def usually_hidden(card: Card) -> bool:
    """Whether two taps place it face down. The other way up takes a third, in the action bar."""
    return card.cloak or (card.kind == "strategy" and not card.open)


def choices(view: View) -> dict[str, str]:
    labels = {
        keys.FACE_UP: _("Face up"),
        keys.FACE_DOWN: _("Face down"),
        "turn-up": _("Turn up"),
        "take-back": _("Take back"),
        "arm": _("Set threshold"),
        "disarm": _("Disarm"),
        "scrap": _("Scrap this ship"),
        "fire": _("Fire this counter"),
        "cure-jam": _("Clear jam"),
        "cure-weakness": _("Clear weakness"),
        "cure-corrosion": _("Clear corrosion"),
    }
    own, cards = view.own, view.cards
    sources = {slug: slug for slug in own.secrets.deck} if own.secrets else {}
    for field, piece in own.fields.items():
        if isinstance(piece, Piece):
            for part, slug in enumerate(piece.cards):
                sources[field + SECOND_PART * part] = slug
    for source, slug in sources.items():
        labels |= _effect_labels(view, source, cards[slug])
    return labels if view.step else labels | _move_labels(view)


def _effect_labels(view: View, source: str, card: Card) -> dict[str, str]:
    if card.use is None or not _has_use_key(card, card.use):
        return {}
    effect = short_effect(card.use)
    labels = {keys.use_key(source): with_cost(effect, card)}
    if card.use.target in ("ally", "pair"):
        words = _("%(card)s: %(effect)s") % {"effect": effect, "card": _(card.name)}
        labels[keys.aid_key(source)] = with_cost(words, card)
    for slug in _salvage_buttons(view, card.use):
        words = _("Salvage %(card)s") % {"card": name_of([slug])}
        labels[keys.quick_salvage_key(source, slug)] = with_cost(words, card)
    return labels


def _move_labels(view: View) -> dict[str, str]:
    """For the moves that leave a choice to the rules, what the rules would choose."""
    state, labels = sample(view, Random(0)), {}
    damaged = {f: unit for f in BATTLE if (unit := view.own.piece(f)) and refits.needs_repair(unit)}
    relief = [name_of(ship.cards) for ship, _origin in reserves(state)[:1]] if damaged else []
    for field, unit in damaged.items():
        labels[keys.refit_key(field)] = _refit_label(unit)
        for name in relief:
            labels[keys.relief_key(field)] = _("Land and bring in %(card)s") % {"card": name}
    return labels | _quick_attack_labels(view, state)


def _refit_label(piece: Piece) -> str:
    repair = refits.repair_for(piece)
    if isinstance(repair, str):
        return {
            "jam": _("Land: clear jam"),
            "weakness": _("Land: clear weakness"),
            "corrosion": _("Land: clear corrosion"),
        }[repair]
    shield, life = repair
    if shield and life:
        words = _("Land: +%(shield)d shield, +%(life)d life")
    else:
        words = _("Land: +%(shield)d shield") if shield else _("Land: +%(life)d life")
    return words % {"shield": shield, "life": life}


def _quick_attack_labels(view: View, state: State) -> dict[str, str]:
    labels = {}
    for move in quick_attacks.quick_moves(state):
        verb, target = move.split()
        attacks = quick_attacks.attacks_for(state, verb, target)
        units = ", ".join("+".join(attackers) for attackers in attacks)
        outcome = _attack_preview(view, attacks[-1], target, is_second=len(attacks) > 1)
        words = _("%(outcome)s with all") if verb == "attack-all" else _("%(outcome)s with %(units)s")
        labels[keys.quick_key(verb, target)] = words % {"outcome": outcome, "units": units}
    return labels


def with_cost(words: str, card: Card) -> str:
    cost = card.cost(card.use) if card.use else 0
    return (
        _("%(action)s (%(cost)d\N{NO-BREAK SPACE}energy)") % {"action": words, "cost": cost}
        if cost
        else words
    )


def card_used(view: View, source: str) -> tuple[Field, Card]:
    """The field of the card that a "use" move names, which is empty for one in the deck, and the card."""
    if card := view.cards.get(source):
        return "", card
    field, part = source_of(source)
    piece = view.own.piece(field)
    assert piece
    return field, view.cards[piece.cards[part]]


def has_field_target(ability: Ability) -> bool:
    return ability.target not in ("", "planet", "foes")


def joint_strength(view: View, attackers: Iterable[Field]) -> int:
    side = view.sides[view.active]
    pieces = [piece for field in attackers if (piece := side.piece(field))]
    return strength(pieces, side.fleet_bonus, view.turn)


def _joined(view: View) -> tuple[Field, ...]:
    return view.step.attackers if isinstance(view.step, JointAttack) else ()


def _from_deck(view: View, slug: str) -> Path:
    return () if isinstance(view.step, PickedCard) else (keys.deck_key(slug),)


def _has_use_key(card: Card, ability: Ability) -> bool:
    """An effect takes a tap in the action bar if it has no target on a field, or if a unit has it.

    Without that tap, a unit's effect could not be told from its attacking and joining.
    """
    return card.kind in ("ship", "mothership") or not has_field_target(ability)


def _use(view: View, source: str, targets: list[str]) -> Taps:
    field, card = card_used(view, source)
    ability = card.use
    assert ability
    start = (field,) if field else _from_deck(view, source)
    if targets and targets[0] in _salvage_buttons(view, ability):
        return Taps([(*start, keys.quick_salvage_key(source, targets[0]))])
    if _has_use_key(card, ability):
        start += (keys.use_key(source),)
    if not targets:
        is_in_bar = field and not view.in_setup and source == _first_free_effect(view) and _bar_has_room(view)
        return Taps([start, (keys.use_key(source),)] if is_in_bar else [start])
    if "salvage" in ability.amounts:
        return Taps([(*start, keys.salvage_key(targets[0]))])
    is_units = card.kind in ("ship", "mothership")
    if ability.target not in ENEMY_TARGETS:
        first, *others = targets
        paths = [(*start, *targets)]
        is_of_use = ability.target == "pair" or _would_mend(ability, view.own.piece(first))
        if is_units and is_of_use and source == _first_unused(view, card):
            paths.append((first, keys.aid_key(source), *others))
        return Taps(paths, short_effect(ability))
    paths = [(*start, keys.enemy_key(targets[0]))]
    if is_units and source == _first_unused(view, card):
        paths.append((keys.enemy_key(targets[0]), keys.use_key(source)))
    return Taps(paths, _effect_preview(ability, view.enemy.piece(targets[0])))


def _would_mend(ability: Ability, ship: Piece | None) -> bool:
    if ship is None or ability.target != "ally":
        return False
    lacks = {
        "heal": ship.life < ship.max_life,
        "shield": ship.shield < (ship.max_shield or 0),
        "cure": bool(debuffs(ship)),
    }
    return any(lacks.get(effect.word) for effect in ability.effects)


def _salvage_buttons(view: View, ability: Ability) -> list[str]:
    """The ships that it could salvage, if they are few enough to have a button each."""
    if not (level := ability.amounts.get("salvage")) or view.own.secrets is None:
        return []
    scrapped = (view.cards[slug] for slug in dict.fromkeys(view.own.secrets.scrapyard))
    slugs = [card.slug for card in scrapped if card.kind == "ship" and card.level <= level]
    return slugs if len(slugs) <= MAX_SALVAGE_BUTTONS else []


def _first_unused(view: View, card: Card) -> str:
    """A tap on a target offers each card's effect once, however many units have it."""
    return next(source for source, other in _unused(view) if other.slug == card.slug)


def _first_free_effect(view: View) -> str:
    """An effect with no cost and no choice waits in the action bar: one at a time, or they would crowd it."""
    planet = view.own.planet
    targets = ("", "planet") if planet.life < planet.max_life else ("",)
    free = (
        source
        for source, card in _unused(view)
        if card.kind != "strategy" and card.use and card.use.target in targets and not card.cost(card.use)
    )
    return next(free, "")


def _bar_has_room(view: View) -> bool:
    """Beside "Reinforce", one more button would take a second row on a phone."""
    state = sample(view, Random(0))
    return not can_reinforce(state, free_fields(state)[0])


def _unused(view: View) -> Iterator[tuple[str, Card]]:
    """The face-up cards outside the landing zone that have not been used this turn."""
    return (
        (field + SECOND_PART * part, view.cards[slug])
        for field, piece in view.own.fields.items()
        if isinstance(piece, Piece) and piece.face_up and field not in LANDING
        for part, slug in enumerate(piece.cards)
        if part not in piece.used
    )


def _attack_preview(view: View, attackers: Iterable[Field], field: Field, *, is_second: bool = False) -> str:
    """What the attack would do, if no counter answers it. A second attack finds the shield broken."""
    force, target = joint_strength(view, attackers), view.enemy.piece(field)
    if not force:
        return _("No harm")
    if field in LANDING or (target and target.kind == "strategy"):
        return _("Destroy")
    if target is None:
        return _("%(strength)d at ?") % {"strength": force}
    shield = 0 if is_second else target.shield
    if field == "P" and not shield:
        limit = damage_left(view.cards[target.cards[0]], view.tally, view.beginner)
        force = force if limit is None else min(force, limit)
    return _damage(target, force, shield)


def _damage(target: Piece, force: int, shield: int) -> str:
    if force < max(shield, 1):
        return _("No harm")
    if shield:
        return _("Break shield")
    return _("Destroy") if force >= target.life else _("−%(amount)d life") % {"amount": force}


def _effect_preview(ability: Ability, target: Piece | None) -> str:
    word, amount = ability.effects[0][:2]
    if target and word in ("hit", "pierce"):
        return _damage(target, amount, target.shield if word == "hit" else 0)
    return short_effect(ability)
