"""The keys of what can be tapped, the labels of those in the action bar, and why a tap leads nowhere.

One's own fields have their names as keys.
"""

from collections.abc import Sequence
from functools import cache

from games.core.engine import Move
from games.titles.planetoria.rules.actions import SECOND_PART
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.counters import THRESHOLDS
from games.titles.planetoria.rules.placing import REPAIR_POINTS
from games.titles.planetoria.rules.refusals import why_not
from games.titles.planetoria.rules.state import BATTLE, FIELDS, Arming, Field, Holding, Squad
from games.titles.planetoria.rules.view import View

ENEMY, DECK = "enemy-", "deck-"


def enemy_key(field: Field) -> str:
    return ENEMY + field


def deck_key(slug: str) -> str:
    return DECK + slug


def price(card: Card) -> str:
    cost = card.cost(card.use) if card.use else 0
    return f" ({cost} energy)" if cost else ""


def repair_words(shield: int, life: int) -> str:
    return " and ".join(f"{amount} {name}" for name, amount in (("shield", shield), ("life", life)) if amount)


@cache
def _fixed_choices() -> dict[str, str]:
    labels = {
        "turn-up": "Turn face up",
        "take-back": "Take back",
        "arm": "Set threshold",
        "disarm": "Disarm",
        "scrap": "Scrap this ship",
        "fire": "Fire this counter",
        "cure-jam": "Remove the jam",
        "cure-weakness": "Remove the weakness",
        "cure-corrosion": "Remove the corrosion",
    }
    for shield in range(REPAIR_POINTS, -1, -1):
        for life in range(REPAIR_POINTS - shield, -1 if shield else 0, -1):
            labels[f"repair-{shield}-{life}"] = f"Repair {repair_words(shield, life)}"
    labels["repair-less"] = "Repair less…"
    return labels


def choices(view: View) -> dict[str, str]:
    if isinstance(view.step, Arming):
        return {f"threshold-{threshold}": str(threshold) for threshold in THRESHOLDS}
    labels = {**_fixed_choices()}
    for field in view.own.fields:
        for part, slug in enumerate(piece.cards if (piece := view.own.piece(field)) else ()):
            card = view.cards[slug]
            labels[f"use-{field}{SECOND_PART * part}"] = f"Use {card.name}{price(card)}"
    if secrets := view.own.secrets:
        labels |= {f"use-{slug}": f"Use it{price(view.cards[slug])}" for slug in dict.fromkeys(secrets.deck)}
        labels |= {f"salvage-{slug}": f"Salvage {view.cards[slug].name}" for slug in secrets.scrapyard}
    return labels


def explain(view: View, taps: Sequence[str]) -> str:
    move = _meant(view, taps)
    return why_not(view, move) if move else ""


def _meant(view: View, taps: Sequence[str]) -> Move:
    """The move that these taps were probably after, or nothing if the player is only looking."""
    first, last = taps[0], taps[-1]
    aim = last.removeprefix(ENEMY)
    if isinstance(view.step, Holding):
        first = deck_key(view.step.card)
    elif isinstance(view.step, Squad):
        return f"strike {aim}" if last.startswith(ENEMY) else f"join {last}"
    if aim not in FIELDS or first.startswith(ENEMY):
        return ""
    if first.startswith(DECK):
        slug = first.removeprefix(DECK)
        is_strategy = slug in view.cards and view.cards[slug].kind == "strategy"
        occupied = last.startswith(ENEMY) or last in view.own.fields
        return f"use {slug} {aim}" if is_strategy and occupied else f"place {slug} {last}"
    piece = view.own.piece(first)
    if piece is None or len(taps) == 1:
        return ""
    if taps[1].startswith("use-"):
        return f"use {taps[1].removeprefix('use-')} {aim}"
    if piece.kind in ("strategy", "planet"):
        return f"use {first} {aim}"
    if last.startswith(ENEMY):
        return f"attack {first} {aim}"
    return f"join {first} {last}" if last in view.own.fields and last in BATTLE else f"shift {first} {last}"
