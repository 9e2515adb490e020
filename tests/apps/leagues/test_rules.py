from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.apps.leagues.rules.grouping import group_name, pyramid, snake
from games.apps.leagues.rules.promotion import Fate, LastSeason, fates, fill_tiers
from games.apps.leagues.rules.ranking import POINTS, Row, SeatResult, TieBreak, points_of, rank_group
from games.apps.leagues.rules.schedule import schedule
from games.core.engine import rank


@pytest.mark.parametrize("largest", [7, *(pytest.param(size, marks=pytest.mark.long) for size in (4, 12))])
@pytest.mark.parametrize("table", [2, 3, 4])
def test_every_field_of_2_to_200_gets_a_fair_schedule(table, largest):
    for entrants in range(2, 201):
        seats = min(table, entrants)
        tiers = pyramid(entrants, largest, seats)
        dealt = fill_tiers(range(entrants), {}, [sum(sizes) for sizes in tiers])
        groups = [group for tier, sizes in zip(dealt, tiers, strict=True) for group in snake(tier, sizes)]

        assert sorted(player for group in groups for player in group) == list(range(entrants))
        assert max(map(len, groups)) - min(map(len, groups)) <= 1
        assert largest != 7 or len(groups) == -(-entrants // 7)
        for group in groups:
            games = [[group[lot] for lot in lots] for lots in schedule(len(group), seats)]
            assert all(len(set(game)) == seats for game in games)
            taken = Counter((player, seat) for game in games for seat, player in enumerate(game))
            counts = [[taken[player, seat] for seat in range(seats)] for player in group]
            assert {sum(mine) for mine in counts} == {len(group) - 1 if seats == 2 else seats}
            assert all(max(mine) - min(mine) <= (seats == 2) for mine in counts)


@pytest.mark.parametrize(("seats", "meetings"), [(2, 1), (3, 1), (4, 2)])
def test_in_a_group_of_seven_everyone_meets_each_rival_equally_often(seats, meetings):
    met = Counter(pair for game in schedule(7, seats) for pair in combinations(sorted(game), 2))
    assert met == dict.fromkeys(combinations(range(7), 2), meetings)


def test_sixty_make_three_tiers_and_the_largest_league_has_a_name_for_each_group():
    assert pyramid(60, 7, 4) == [[7], [7, 7], [7, 7, 7, 6, 6, 6]]
    tiers = pyramid(2000, 4, 2)
    names = {group_name(tier, index) for tier, sizes in enumerate(tiers, 1) for index in range(len(sizes))}
    assert len(names) == 500


def game(*places, lots=None, scores=None, forfeits=(), time_outs=()):
    lots = lots or range(len(places))
    return [
        SeatResult(lot, place, scores[seat] if scores else 0, time_outs.count(lot), lot in forfeits)
        for seat, (lot, place) in enumerate(zip(lots, places, strict=True))
    ]


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        pytest.param(game(2, 1, 4, 3), [3, 6, 0, 1], id="four seats"),
        pytest.param(game(3, 1, 2), [0, 5, 2], id="three seats"),
        pytest.param(game(1, 1), [1, 1], id="a draw"),
        pytest.param(game(1, 2, 2, 2), [6, *[Fraction(4, 3)] * 3], id="three share second place"),
        pytest.param(game(1, 2, 3, 4, forfeits=(2, 3)), [6, 3, 0, 0], id="a forfeit earns nothing in third"),
    ],
)
def test_points(played, expected):
    assert [points_of(seat_result, played, POINTS[len(played)]) for seat_result in played] == expected


def duel(winner, loser, margin=0):
    return game(1, 2, lots=(winner, loser), scores=(margin, 0))


@pytest.mark.parametrize(
    ("games", "reason"),
    [
        ([game(1, 1, time_outs=(0,))], TieBreak.TIME_OUTS),
        ([game(1, 1, lots=(0, 2)), game(1, 1, lots=(0, 3)), duel(1, 3)], TieBreak.WINS),
        ([duel(1, 0, 1), duel(0, 2), duel(3, 1, 9), game(1, 1, lots=(3, 2))], TieBreak.SHARED_GAMES),
        ([duel(2, 0, 8), duel(2, 1, 1), duel(3, 2)], TieBreak.GAP),
    ],
)
def test_each_tie_break_can_put_the_later_lot_first(games, reason):
    table = rank_group(4, games, POINTS[2], forfeit_limit=2)
    above, below = (row for row in table if row.lot in (0, 1))
    assert (above.lot, above.ahead_on, above.place + 1) == (1, reason, below.place)


def test_the_lot_comes_last():
    table = rank_group(3, [game(1, 2, lots=(2, 0))], POINTS[2], forfeit_limit=2)
    assert [(row.lot, row.ahead_on) for row in table] == [(2, None), (0, TieBreak.LOT), (1, None)]


def test_a_withdrawn_player_keeps_their_points_and_is_listed_last():
    games = [game(1, 2), game(2, 1, lots=(0, 2), forfeits=(0,)), game(None, None, lots=(0, 3), forfeits=(0,))]
    *_, last = rank_group(4, games, POINTS[2], forfeit_limit=2)
    assert (last.lot, last.withdrawn, last.points, last.reachable) == (0, True, 2, 2)


def test_the_most_reachable_counts_a_win_in_each_game_still_open():
    games = [game(2, 1, 3), game(None, None, None), game(None, None, None, forfeits=(0,))]
    assert {row.lot: row.reachable for row in rank_group(3, games, POINTS[3], 2)} == {0: 7, 1: 15, 2: 10}


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(4, 12), st.integers(2, 4), st.randoms(use_true_random=True))
def test_a_table_shares_out_every_point_and_ignores_the_order_of_games(players, seats, rng):
    games = []
    for lots in schedule(players, seats):
        scores = [rng.randrange(3) for _ in lots]
        games.append(game(*rank([(score,) for score in scores]), lots=lots, scores=scores))
    table = rank_group(players, games, POINTS[seats], 2)
    assert sum(row.points for row in table) == len(games) * sum(POINTS[seats])
    assert [row.points for row in table] == sorted((row.points for row in table), reverse=True)
    assert rank_group(players, rng.sample(games, len(games)), POINTS[seats], 2) == table


def table_of(*points, withdrawn=0):
    return [
        Row(lot, place=lot + 1, points=Fraction(mine), withdrawn=lot >= len(points) - withdrawn)
        for lot, mine in enumerate(points)
    ]


def test_the_lowest_places_go_down_first_and_then_the_fewest_points():
    assert fates(2, [table_of(9, 8, 3, 2), table_of(9, 5, 4, 3)], groups_below=3) == [
        [Fate.UP, Fate.STAYS, Fate.DOWN, Fate.DOWN],
        [Fate.UP, Fate.STAYS, Fate.STAYS, Fate.DOWN],
    ]


def test_a_withdrawn_player_is_one_of_those_who_go_down():
    assert fates(1, [table_of(9, 8, 3, 9, withdrawn=1)], 2) == [[Fate.STAYS, Fate.STAYS, Fate.DOWN, Fate.OUT]]


def record(tier, place, points=0, fate=Fate.STAYS, off=0):
    return LastSeason(tier, place, Fraction(points), fate, off)


@pytest.mark.parametrize(
    ("records", "first"),
    [
        pytest.param({"a": record(2, 3, 9), "b": record(2, 2, 5)}, "b", id="a gap is filled by place"),
        pytest.param({"a": record(2, 2, 5), "b": record(2, 2, 6)}, "b", id="and then by points"),
        pytest.param(
            {"a": record(3, 1, 9, Fate.UP), "b": record(2, 4)}, "b", id="nobody skips a tier for it"
        ),
        pytest.param({"b": record(3, 7)}, "b", id="a newcomer starts below anyone who has played"),
        pytest.param({"a": record(1, 7, 9, Fate.OUT)}, "b", id="and the withdrawn no higher than them"),
        pytest.param({"a": record(1, 1, off=1), "b": record(2, 2)}, "b", id="a season off costs a tier"),
        pytest.param({"a": record(1, 5), "b": record(2, 1, 0, Fate.UP)}, "b", id="a winner always goes up"),
    ],
)
def test_who_gets_the_one_place_in_the_top_tier(records, first):
    assert fill_tiers("ab", records, [1, 1])[0] == [first]


@pytest.mark.parametrize("seed", range(20))
def test_however_the_field_changes_winners_go_up_and_nobody_who_played_drops_two_tiers(seed):
    rng, records = Random(seed), {}
    for _ in range(5):
        field = rng.sample(range(220), rng.randint(2, 200))
        sizes = pyramid(len(field), 7, 4)
        tiers = fill_tiers(field, records, [sum(tier) for tier in sizes])
        for tier, players in enumerate(tiers, 1):
            for last in filter(None, map(records.get, players)):
                if not last.seasons_off and last.fate != Fate.OUT:
                    assert tier <= last.tier + 1
                    assert last.fate != Fate.UP or tier < last.tier

        records = {
            who: record(last.tier, last.place, last.points, last.fate, last.seasons_off + 1)
            for who, last in records.items()
        }
        for tier, (players, widths) in enumerate(zip(tiers, sizes, strict=True), 1):
            groups = snake(rng.sample(players, len(players)), widths)
            tables = [table_of(*range(len(group), 0, -1), withdrawn=rng.random() < 0.2) for group in groups]
            outcomes = fates(tier, tables, len(sizes[tier]) if tier < len(sizes) else 0)
            for group, table, outcome in zip(groups, tables, outcomes, strict=True):
                for who, row, fate in zip(group, table, outcome, strict=True):
                    records[who] = record(tier, row.place, row.points, fate)
