"""The `data-tap` keys. A facility's or a territory's key is its slug, and the others are made here."""

from games.core.engine import SeatNumber

CLAIM = "claim"
CYCLE = "cycle"
END = "end"
RELIC = "relic"  # While it lies on Burroughs Desert.


def ship(number: int) -> str:
    return f"ship-{number}"


def held(card: str, seat: SeatNumber) -> str:
    return f"held:{card}:{seat}"


def discard(card: str) -> str:
    return f"discard:{card}"


def resource(name: str, seat: SeatNumber) -> str:
    return f"resource:{name}:{seat}"


def on_display(card: str) -> str:
    return f"display:{card}"


def in_discards(card: str) -> str:
    return f"salvage:{card}"


def owner(seat: SeatNumber) -> str:
    """Whose colony is meant, on a territory that has several players'."""
    return f"owner:{seat}"


def field(name: str) -> str:
    """Which field is meant, on a territory that has several."""
    return f"field:{name}"


def keep(fuel: int) -> str:
    return f"keep:{fuel}"
