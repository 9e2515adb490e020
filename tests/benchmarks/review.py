"""How long does the coach think about a whole game? `docs/performance.md` has the figures.

python -m tests.benchmarks.review
"""

from statistics import median
from time import process_time

from games.apps.coach import judging
from games.core.bots import BOTS
from games.core.bots.review import GAME_STEPS
from games.core.bots.selfplay import play_game
from games.titles.registry import TITLES

GAMES = 3
TABLES = [("alien-frontiers", {}), ("planetoria", {}), *(("moon", {"adventure": n}) for n in "12345678")]


def seconds_to_review(title, options, seed):
    record = play_game(title.heuristics, [BOTS["easy"]] * 2, seed, title.rules.settle(2, options))
    start = process_time()
    turns, _ = judging.survey(title, record, 0)
    for number in range(turns):
        judging.judge(title, record, 0, number, GAME_STEPS // turns)
    return process_time() - start


if __name__ == "__main__":
    for slug, options in TABLES:
        seconds = [seconds_to_review(TITLES[slug], options, f"review-{n}") for n in range(GAMES)]
        print(slug, *options.values(), f"median {median(seconds):.1f} s, longest {max(seconds):.1f} s")
