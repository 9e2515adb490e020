"""The strip that holds the round's pairs or, once one is written, what is to be decided next."""

from typing import Any, NamedTuple

from games.core.board import Scene
from games.core.regions import Region
from games.core.wording import gettext as _
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.rules import claims, deal, moves, steps
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import ACTION_NAMES, CARDS, LEVELS, Action
from games.titles.moon.rules.view import View


class PairCard(NamedTuple):
    number: int
    action: Action
    next_action: Action | None  # What its stack brings next round.
    worth: int | None = None  # Solo: what the card that is left over is worth to ASTRA.
    fits: bool = True

    @property
    def action_name(self) -> str:
        return _(ACTION_NAMES[self.action])

    @property
    def label(self) -> str:
        places = {"number": self.number, "action": self.action_name, "worth": self.worth}
        if self.next_action:
            places["next"] = _(ACTION_NAMES[self.next_action])
            return _("%(number)d %(action)s, next %(next)s") % places
        return _("%(number)d %(action)s, ASTRA +%(worth)d") % places


def draw(scene: Scene[View]) -> Region:
    public, draft = scene.view.public, scene.view.draft
    verb = draft.verb if draft and scene.moves else ""
    if verb == "shift":
        return _hand("shifts", numbers=_named(scene, "shift"))
    if verb == "give":
        cards = {place: CARDS[public.showing[int(place) - 1]] for place in _named(scene, "give")}
        return _hand("gifts", cards=cards, level=public.level, can_withhold=bool(_named(scene, "withhold")))
    if draft and (keys := _named(scene, "claim")):
        rewards = {key: claims.mission_worth(public, draft.sheet, key) for key in keys}
        ends_game = len(draft.sheet.missions) == 2
        return _hand("claims", adventure=public.adventure, rewards=rewards, ends_game=ends_game)
    if draft and draft.notes and draft.verb != "write":
        written = draft.sheet.spaces[draft.space]
        card = draft.pair and (written if isinstance(written, int) else draft.pair.number, draft.pair.action)
        return _hand("move", adventure=public.adventure, card_used=card, notes=draft.notes, done=draft.done)
    if own := DESIGNS[public.adventure].hand(public):
        return own
    if public.phase == "effect":
        return _hand(
            "effect", cards=[CARDS[card] for card in public.showing], letter=steps.effect_letter(public)
        )
    if public.phase != "write":
        return _hand("waiting", over=public.phase == "over")
    wilds = _named(scene, "wild") if verb == "write" else []
    return _hand(
        "pairs",
        adventure=public.adventure,
        cards=_pairs(scene),
        tappable=draft is not None,
        wild_actions=wilds,
        wilds=moves.wilds_left(ADVENTURES[public.adventure], draft.sheet) if draft and wilds else 0,
    )


def _hand(macro: str, **inputs: Any) -> Region:
    return Region("moon-hand", f"moon/hand.jinja:{macro}", **inputs)


def _named(scene: Scene[View], verb: str) -> list[str]:
    """What follows the verb in each legal move that begins with it."""
    start = f"{verb} "
    return [move.removeprefix(start) for move in scene.moves if move.startswith(start)]


def _pairs(scene: Scene[View]) -> list[PairCard]:
    public, draft = scene.view.public, scene.view.draft
    adventure, cards = ADVENTURES[public.adventure], []
    allowed = adventure.windows(draft.sheet) if draft and scene.moves else None
    for stack, pair in enumerate(moves.pairs_for(public, draft) if draft else deal.pairs(public)):
        fits = allowed is None or bool(moves.fitting_spaces(adventure, allowed, pair))
        if pair.spare is None:
            cards.append(PairCard(pair.number, pair.action, CARDS[public.showing[stack]].action, None, fits))
        else:
            worth = LEVELS[public.level].worth([public.showing[pair.spare]])
            cards.append(PairCard(pair.number, pair.action, None, worth, fits))
    return cards
