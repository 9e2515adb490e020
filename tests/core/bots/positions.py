from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games.core.bots import BOTS
from games.core.bots.planner import hard
from games.core.bots.selfplay import play_game
from games.core.engine import records
from games.titles.registry import GAMES, TITLES

QUICK_HARD = replace(hard, search_steps=200, lookahead_steps=400, samples=3)  # The same search, in less time.
EVERY_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@cache
def positions(game, count, seed="positions"):
    """States with a choice to make, spread over one game, each with the seat that is to make it."""
    record = play_game(TITLES[game.slug].heuristics, [BOTS["random"]] * 2, seed)
    match, found = records.begin(game, record), []
    for entry in record.entries:
        if len(match.legal_moves(entry.seat)) > 1:
            found.append((game.copy(match.state), entry.seat))
        match.apply(entry)
    return Random(seed).sample(found, min(count, len(found)))
