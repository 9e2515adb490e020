"""The pictures and the card gallery of the rules page."""

from msgspec.structs import replace

from games.core.board import Context
from games.core.wording import gettext as _
from games.titles.planetoria.board.faces import Face, in_play, printed
from games.titles.planetoria.rules.card_text import GLOSSARY
from games.titles.planetoria.rules.components import SPECIES
from games.titles.planetoria.rules.decks import STARTERS
from games.titles.planetoria.rules.sets import NEWEST, SETS
from games.titles.planetoria.rules.state import Piece

NEWEST_NUMBER = next(iter(SETS))


def _lying(slug: str, **changes: object) -> Face:
    return in_play(NEWEST_NUMBER, replace(Piece.new(NEWEST[slug]), **changes), 0, None)


def rules() -> Context:
    return {
        "card_set": NEWEST_NUMBER,
        "faces": {slug: printed(card) for slug, card in NEWEST.items()},
        "gallery": {
            _(species): [printed(card) for card in NEWEST.values() if card.species == species]
            for species in SPECIES.values()
        },
        "starters": {_(name): _(starter.plan) for name, starter in STARTERS.items()},
        "glossary": [_(meaning) for meaning in GLOSSARY.values()],
        "siege": [_lying("lancer"), _lying("lancer", shield=0), _lying("lancer", shield=0, life=2)],
        "marked": {
            _("Jammed"): _lying("marauder", jammed=True),
            _("Weakened"): _lying("stalker", weakened=2),
            _("Corroded"): _lying("picket", corroded=2),
            _("Effect to use"): _lying("nurse"),
        },
    }
