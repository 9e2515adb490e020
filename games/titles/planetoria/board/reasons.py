"""Why a tap leads to no move: the rules' reason against the move that the taps were after."""

from collections.abc import Sequence
from random import Random

from games.core.engine import Move
from games.core.wording import gettext as _
from games.titles.planetoria.board.keys import AID, DECK, ENEMY, FACE_DOWN, FACE_UP, USE, deck_key
from games.titles.planetoria.board.taps import has_field_target
from games.titles.planetoria.rules.moves import legal_moves
from games.titles.planetoria.rules.refusals import why_not
from games.titles.planetoria.rules.state import BATTLE, FIELDS, Answer, JointAttack, PickedCard
from games.titles.planetoria.rules.view import View, sample

OUT_OF_STEP = "end"  # Refused during any step, with what that step asks for.


def explain(view: View, taps: Sequence[str]) -> str:
    last = taps[-1]
    if isinstance(view.step, PickedCard) and not last.startswith(DECK):
        taps = [deck_key(view.step.card), *taps]
    elif view.step:
        move = _meant_during_step(view, taps)
        return why_not(view, move) if move else ""

    if (
        len(taps) > 1 and taps[0].startswith(ENEMY) and not view.step
    ):  # A picked target gives way to whatever can be played.
        is_enemy = last.startswith(ENEMY)
        return why_not(view, f"attack-all {last.removeprefix(ENEMY)}") if is_enemy else explain(view, [last])
    if last.startswith(DECK) and _is_playable(view, last.removeprefix(DECK)):
        return _("Let go of the card that you picked first: tap it again.") if len(taps) > 1 else ""
    if len(taps) == 1 or last.startswith(DECK):
        move = _meant_alone(view, last)
    elif taps[0].startswith(DECK):
        move = _meant_from_deck(view, taps)
    else:
        move = _meant_from_field(view, taps)
    return why_not(view, move) if move else ""


def _is_playable(view: View, slug: str) -> bool:
    return any(move.split()[1:2] == [slug] for move in legal_moves(sample(view, Random(0))))


def _meant_during_step(view: View, taps: Sequence[str]) -> Move:
    last = taps[-1]
    if isinstance(view.step, JointAttack) and last.removeprefix(ENEMY) in FIELDS:
        return f"strike {last.removeprefix(ENEMY)}" if last.startswith(ENEMY) else f"join {last}"
    if isinstance(view.step, Answer) and last in view.own.fields:
        return f"fire {last}"
    is_only_looking = len(taps) == 1 and last.startswith(ENEMY)
    return "" if is_only_looking else OUT_OF_STEP


def _meant_alone(view: View, key: str) -> Move:
    """What one would most likely want of a card that can do nothing."""
    if key.startswith(DECK) and (card := view.cards.get(key.removeprefix(DECK))):
        return f"use {card.slug}" if card.kind == "strategy" and card.use else f"place {card.slug} B1"
    piece = view.own.piece(key)
    if piece is None:
        return ""
    if piece.kind in ("strategy", "planet"):
        return f"use {key}"
    return f"attack {key} P" if key in BATTLE else f"launch {key} B1"


def _meant_from_deck(view: View, taps: Sequence[str]) -> Move:
    slug, between, last = taps[0].removeprefix(DECK), taps[1:-1], taps[-1]
    card = view.cards.get(slug)
    if card and card.kind == "strategy" and card.use and not {FACE_UP, FACE_DOWN} & {*between}:
        is_on_a_card = last.startswith(ENEMY) or last in view.own.fields
        if between or (is_on_a_card and has_field_target(card.use)):
            return " ".join(["use", slug, *between, last])
    return f"{'hide' if FACE_DOWN in between else 'place'} {slug} {last}"


def _meant_from_field(view: View, taps: Sequence[str]) -> Move:
    first, between, last = taps[0], taps[1:-1], taps[-1]
    piece = view.own.piece(first)
    if piece is None:
        return ""
    if between and between[0].startswith(USE):
        return " ".join(["use", between[0].removeprefix(USE), *between[1:], last])
    if between and between[0].startswith(AID):
        return " ".join(["use", between[0].removeprefix(AID), first, last])
    is_on_a_card = last.startswith(ENEMY) or last in view.own.fields
    if piece.kind in ("strategy", "planet") and (between or is_on_a_card):
        return " ".join(["use", *taps])
    if last.startswith(ENEMY):
        return f"attack {first} {last.removeprefix(ENEMY)}"
    if is_on_a_card and first in BATTLE and last in BATTLE:
        return f"join {first} {last}"
    return f"shift {first} {last}"
