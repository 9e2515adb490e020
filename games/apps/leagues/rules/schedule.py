"""Who sits where in a group's games. Players are known by their lot, from 0."""

from itertools import combinations

# In a group of seven, these steps make every two players meet once at three seats and twice at four.
STEPS = {3: (0, 1, 3), 4: (0, 1, 2, 4)}


def schedule(players: int, seats: int) -> list[tuple[int, ...]]:
    """Each game's lots, in seat order.

    >>> schedule(5, 4)
    [(0, 1, 2, 4), (1, 2, 3, 0), (2, 3, 4, 1), (3, 4, 0, 2), (4, 0, 1, 3)]
    >>> schedule(3, 3), schedule(3, 2)
    ([(0, 1, 2), (1, 2, 0), (2, 0, 1)], [(0, 1), (2, 0), (1, 2)])
    """
    if seats == 2:
        # Along a player's list of rivals, the first seat is theirs every other time.
        return [(a, b) if (a + b) % 2 else (b, a) for a, b in combinations(range(players), 2)]
    steps = range(seats) if players == seats else STEPS[seats]
    return [tuple((game + step) % players for step in steps) for game in range(players)]
