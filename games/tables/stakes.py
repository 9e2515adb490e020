"""What leaving a game costs. Every page that asks before a forfeit says all of it."""

from collections.abc import Callable, Iterable

from games.tables.models import Seat

# Higher apps add a function that gives, in whole sentences, what else forfeiting a seat costs there.
sources: list[Callable[[Seat], Iterable[str]]] = []


def of_forfeit(seat: Seat) -> list[str]:
    return [sentence for source in sources for sentence in source(seat)]
