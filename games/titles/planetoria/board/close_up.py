"""The close-up of one side: every card of it that the viewer knows, in full."""

from collections import Counter
from collections.abc import Iterable

from games.core.board import Context, Scene
from games.core.wording import gettext as _
from games.titles.planetoria.board.drawing import in_deck_order
from games.titles.planetoria.rules.card_text import GLOSSARY
from games.titles.planetoria.rules.state import FIELDS
from games.titles.planetoria.rules.view import View

SEATS = {"side-0": 0, "side-1": 1}


def peek(scene: Scene[View], key: str) -> Context | None:
    if key not in SEATS:
        return None
    view, seat = scene.view, SEATS[key]
    side = view.sides[seat]

    def stacks(slugs: Iterable[str]) -> list[tuple[str, str]]:
        return [(slug, f"×{copies}") for slug, copies in in_deck_order(view.cards, slugs)]

    pieces = [(field, piece) for field in FIELDS if (piece := side.piece(field))]
    groups = [(_("On the table"), [(slug, field) for field, piece in pieces for slug in piece.all_cards])]
    if side.secrets:
        groups.insert(0, (_("Deck"), stacks(side.secrets.deck)))
        groups.append((_("Scrapyard"), stacks(side.secrets.scrapyard)))
    else:
        groups.append((_("Seen so far"), stacks(Counter(side.shown).elements())))
    return {
        "card_set": view.card_set,
        "seat": seat,
        "name": scene.names[seat],
        "groups": groups,
        "glossary": [_(meaning) for meaning in GLOSSARY.values()],
    }
