"""Everyone plays at once: order, secrecy, undo, and the same deal for the same seed."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.bots.selfplay import play_series, win_shares
from games.core.bots.simple import easy, random
from games.core.engine.outcome import visible
from games.titles.moon.bot import HEURISTICS
from games.titles.moon.rules import GAME
from games.titles.moon.rules.adventures import ADVENTURES
from tests.titles.moon.positions import P, Q, S, Table

every_adventure = pytest.mark.parametrize("adventure", ADVENTURES)


def sensible_move(table, seat, rng):
    """Random, but with enough care for games to reach their rewards and missions."""
    return rng.choice(HEURISTICS.worth_trying(table.state, seat))


@every_adventure
@settings(max_examples=4, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 10**6), seats=st.integers(2, 4))
def test_the_order_of_players_within_a_round_never_changes_its_outcome(adventure, seed, seats):
    in_turn, shuffled = (Table(adventure, seats, seed=str(seed)) for _ in range(2))
    rng = Random(seed)
    while waiting := in_turn.state.waiting():
        moves = {seat: [] for seat in waiting}
        for seat in waiting:
            while moves[seat][-1:] != ["confirm"]:
                moves[seat].append(sensible_move(in_turn, seat, rng))
                in_turn.play(seat, moves[seat][-1])
        order = [seat for seat in waiting for _ in moves[seat]]
        for seat in rng.sample(order, len(order)):
            shuffled.play(seat, moves[seat].pop(0))
        assert (shuffled.state, shuffled.events) == (in_turn.state, in_turn.events)


@every_adventure
def test_nothing_i_choose_reaches_anyone_else_before_the_reveal(adventure):
    table, rng = Table(adventure, 3), Random(1)
    while waiting := table.state.waiting():
        seat = rng.choice(waiting)
        others = [viewer for viewer in (P, Q, S, None) if viewer != seat]
        views, standing = [GAME.view(table.state, viewer) for viewer in others], table.standing()
        view = GAME.view(table.state, seat)
        move = easy(HEURISTICS, view, seat, rng) if seat == P else sensible_move(table, seat, rng)
        table.events.clear()
        table.play(seat, move)
        if GAME.is_final(view, move):
            continue
        assert table.standing() == standing
        for viewer, before in zip(others, views, strict=True):
            if move == "confirm":  # Only that I am done.
                before.waiting = tuple(other for other in waiting if other != seat)
            assert (GAME.view(table.state, viewer), visible(table.events, viewer)) == (before, [])


@pytest.mark.parametrize("adventure", [key for key, each in ADVENTURES.items() if each.rewards])
def test_an_effect_card_takes_the_last_open_reward_without_asking(adventure):
    table = Table(adventure, seats=1)
    last, *others = table.adventure.rewards
    table.sheet().rewards = dict.fromkeys((reward.key for reward in others), "crossed")
    table.offer("7 water", "8 water", "9 water").draw_next("A", "7 robot", "8 robot", "9 robot")
    table.draft().gift = 0
    table.finish()
    assert (table.public.phase, table.sheet().rewards[last.key]) == ("write", "crossed")
    assert table.events[-1].facts["notes"] == [{"kind": "cross", "reward": last.key}]


@every_adventure
@pytest.mark.parametrize("seats", [1, 3])
def test_only_the_rounds_number_is_ever_asked_of_a_seat_with_one_answer(adventure, seats):
    for seed in range(3):
        table, rng = Table(adventure, seats, seed=str(seed)), Random(seed)
        while waiting := table.state.waiting():
            seat, has_moved = waiting[0], False
            while True:
                is_confirming = has_moved and table.moves(seat) == ["confirm"]
                assert len(table.moves(seat)) > 1 or is_confirming or table.draft(seat).verb == "write"
                table.play(seat, move := sensible_move(table, seat, rng))
                if move == "confirm":
                    break
                has_moved = True


def test_a_claim_is_secret_until_all_who_can_claim_have_answered():
    table = Table(1, 3, "A1 B1 C2")
    table.sheet(P).errors = table.sheet(Q).errors = 5
    table.offer("8 robot").finish()
    assert table.state.waiting() == (P, Q)
    table.play(P, "claim C2", "confirm")
    seen = GAME.view(table.state, Q).public
    assert (seen.sheets[P].missions, seen.lowered) == ({}, [])
    table.play(Q, "confirm")
    assert (table.sheet(P).missions, table.public.lowered) == ({"C2": 3}, ["C2"])


def test_i_can_undo_after_confirming_without_touching_what_others_did_since():
    table = Table(1, 3).offer("8 robot")
    earlier = []
    for move in ("write 8 robot F5.3", "confirm"):
        assert not GAME.is_final(GAME.view(table.state, P), move)
        earlier.append(GAME.copy(table.state))
        table.play(P, move)
    table.play(Q, "write 8 robot F4.3", "confirm")
    table.play(S, "write 8 robot F9.4")
    assert GAME.is_final(GAME.view(table.state, S), "confirm")
    others = [draft.copy() for draft in table.state.drafts[1:]]

    for before in reversed(earlier):
        table.match.state = GAME.take_back(table.state, before, P)
        assert table.state.drafts == [before.drafts[P], *others]
        assert table.state.waiting() == (P, S)
    assert not GAME.is_final(GAME.view(table.state, S), "confirm")


def test_one_seed_deals_two_solo_players_the_same_cards_whatever_they_choose():
    def orders(gift):
        table = Table(4, seats=1, seed="daily")
        first_pass = [*table.state.piles[0], *table.public.showing]
        while not table.public.reshuffled:
            table.draft().gift = gift
            table.finish()
        return table.public.missions, first_pass, table.state.piles[0]

    (*start, second_pass), (*other_start, other_second_pass) = orders(gift=0), orders(gift=2)
    assert start == other_start
    common = {*second_pass} & {*other_second_pass}
    assert 15 < len(common) < len(second_pass)
    assert [card for card in second_pass if card in common] == [
        card for card in other_second_pass if card in common
    ]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("write 8 robot F5.3", "Space F5.3 is filled already."),
        ("write 8 robot F5.4", "Numbers must rise, so space F5.4 needs more than 9."),
        ("write 12 robot F5.1", "Numbers must rise, so space F5.1 needs less than 9."),
        ("write 8 robot F3.1", "Space F3.1 does not take a number with the robot symbol."),
        ("write 9 water F3.1", "That pair is not on offer this round."),
        ("error", "One of the pairs fits, so you must write it."),
        ("wild robot", "You have no wild to spend."),
        ("claim B1", "You have 0 of the 10 that this mission needs."),
        ("confirm", "Your move is not finished. Pick a pair, then a space for its number."),
    ],
)
def test_a_refusal_says_why(move, reason):
    table = Table(1, 2, "A1 B1 C1")
    table.put(P, **{"F5.3": 9})
    assert GAME.why_not(GAME.view(table.offer("8 robot", "12 robot").state, P), move) == reason


@pytest.mark.long
@every_adventure
def test_easy_beats_random(adventure):
    games = play_series(HEURISTICS, [("easy", easy), ("random", random)], 40, 1, {"adventure": adventure})
    assert sum(win_shares(record)[record.players.index("easy")] for record in games) >= 38
