"""The keys of what can be tapped. One's own fields have their names as keys."""

from games.titles.planetoria.rules.state import Field

ENEMY, DECK, USE, AID, SALVAGE = "enemy-", "deck-", "use-", "aid-", "salvage-"
FACE_UP, FACE_DOWN = "face-up", "face-down"


def enemy_key(field: Field) -> str:
    return ENEMY + field


def deck_key(slug: str) -> str:
    return DECK + slug


def use_key(source: str) -> str:
    return USE + source


def quick_key(verb: str, target: Field) -> str:
    return f"{verb}-{target}"


def refit_key(field: Field) -> str:
    return f"refit-{field}"


def relief_key(field: Field) -> str:
    return f"relieve-{field}"


def aid_key(source: str) -> str:
    """A unit's effect, where the ship that it is for was tapped first."""
    return AID + source


def salvage_key(slug: str) -> str:
    return SALVAGE + slug


def quick_salvage_key(source: str, slug: str) -> str:
    return f"{salvage_key(slug)}-by-{source}"


def repair_key(shield: int | str, life: int | str) -> str:
    return f"repair-{shield}-{life}"


def threshold_key(threshold: int | str) -> str:
    return f"threshold-{threshold}"
