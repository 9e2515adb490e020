import pickle
from random import Random

from games.core.bots import BOTS
from games.core.bots.review import Decision, Verdict, review_turn
from games.core.bots.selfplay import play_game
from games.core.engine import records
from games.core.engine.chance import SampledChance, SeededChance
from games.titles.registry import TITLES
from tests.core.bots.positions import EVERY_GAME
from tests.core.bots.wager import WAGER, State


def review(state, *moves, seed="dice"):
    chance, decisions = SeededChance(seed), []
    for move in moves:
        decisions.append(Decision(WAGER.game.view(state, 0), move))
        WAGER.game.play(state, 0, move, chance)
    return review_turn(WAGER, 0, decisions, 2, {}, Random(1))


def test_the_best_play_costs_nothing():
    assert review(State([0, 0], stake=0, may_invest=True), "invest", "bank", "end") == Verdict()


def test_a_missed_chance_is_shown_with_the_better_play():
    verdict = review(State([0, 0], stake=0, may_invest=True), "bank", "end")
    assert (verdict.at, verdict.better) == (0, ("invest", "bank", "end"))
    assert 0.01 < verdict.cost < 1


def test_the_better_play_starts_where_the_player_went_wrong():
    verdict = review(State([0, 0], stake=0, may_invest=True), "invest", "open 0", "end")
    assert (verdict.at, verdict.better) == (1, ("bank", "end"))


def test_a_bad_bet_costs_the_same_whether_or_not_it_came_off():
    lucky, unlucky = (
        review(State([0, 0], may_invest=True, prize_box=box), "open 0", "end") for box in (0, 1)
    )
    assert lucky == unlucky
    assert lucky.cost > 0


def test_a_good_bet_that_failed_costs_nothing():
    seed = next(seed for seed in map(str, range(99)) if SeededChance(seed).roll() == 1)
    assert review(State([0, 0], stake=3), "roll", "end", seed=seed) == Verdict()


def test_a_turn_without_moves_costs_nothing():
    assert review(State([0, 0])) == Verdict()


@EVERY_GAME
def test_random_turns_are_faulted_with_plays_that_can_be_made(game):
    record = play_game(TITLES[game.slug].heuristics, [BOTS["random"]] * 2, "review")
    match, turns = records.begin(game, record), {}
    for entry in record.entries:
        if entry.seat == 0:
            played = turns.setdefault(game.turn(match.state, 0), [])
            played.append((game.copy(match.state), Decision(game.view(match.state, 0), entry.move)))
        match.apply(entry)

    costs = []
    for played in [*turns.values()][:3]:
        states, decisions = zip(*played[-6:], strict=True)
        call = pickle.dumps(
            (review_turn, TITLES[game.slug].heuristics, 0, decisions, 2, record.options, Random(1), 300)
        )
        function, *arguments = pickle.loads(call)
        verdict = function(*arguments)
        costs.append(verdict.cost)
        assert bool(verdict.better) == (verdict.cost > 0)
        for move in verdict.better:
            assert move in game.legal_moves(states[verdict.at], 0)
            game.play(states[verdict.at], 0, move, SampledChance(Random(1)))
    assert 0 < max(costs) <= 1
