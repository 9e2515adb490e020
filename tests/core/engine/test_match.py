import hashlib
import hmac
from collections import Counter

import pytest
from slow_orbit_comet.rules import Comet

from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, IllegalEntry, Match


def comet(*hauls):
    match = Match.start(Comet(), [""] * len(hauls), {"ice": "30"}, SeededChance("seed"))
    match.state.hauls = [*hauls]
    return match


def forfeit(seat):
    return Entry("forfeit", seat)


def level(seat):
    return Entry("forfeit", seat, level=True)


@pytest.mark.parametrize(
    ("hauls", "entries", "places"),
    [
        pytest.param([9, 1], [forfeit(0)], [2, 1], id="who forfeits loses, whatever the score"),
        pytest.param([9, 5, 1], [forfeit(0), forfeit(1)], [3, 2, 1], id="the earlier forfeit ranks lower"),
        pytest.param([9, 5, 1], [forfeit(0), level(1)], [2, 2, 1], id="forfeits in one instant are level"),
        pytest.param(
            [0] * 4, [forfeit(3), forfeit(0), level(1)], [2, 2, 1, 4], id="but not with an earlier one"
        ),
        pytest.param([9, 1, 5, 5], [forfeit(0), Entry("stop")], [4, 3, 1, 1], id="the rest rank by score"),
        pytest.param([9, 1], [Entry("draw")], [1, 1], id="a draw shares first place"),
        pytest.param([9, 1], [Entry("abandon")], [], id="an abandoned game has no places"),
    ],
)
def test_places(hauls, entries, places):
    match = comet(*hauls)
    for entry in entries:
        assert match.result() is None
        match.apply(entry)
    assert match.result().places == places
    assert match.to_move == ()


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        (Entry(seat=1, move="rest"), "not your turn"),
        (Entry(seat=0, move="take 3"), "not a move here"),
        (Entry(seat=-1, move="rest"), "no such seat"),
        (Entry("forfeit"), "no such seat"),
        (level(0), "only with an earlier one"),
    ],
)
def test_an_illegal_entry_changes_nothing(entry, why):
    match = comet(0, 0)
    with pytest.raises(IllegalEntry, match=why):
        match.apply(entry)
    assert match.state == comet(0, 0).state


def test_a_roll_is_the_documented_hash():
    digest = hmac.new(b"seed", b"roll:8", hashlib.sha256).hexdigest()
    assert SeededChance("seed", rolls=7).roll() == int(digest, 16) % 6 + 1


def test_a_shuffle_depends_on_its_name_alone():
    pile = SeededChance("seed").shuffle("deck", "aabbccdd")
    assert pile == SeededChance("seed", rolls=5).shuffle("deck", "ddccbbaa")
    assert pile != SeededChance("seed").shuffle("other", "aabbccdd")


def test_twins_are_shuffled_apart():
    orders = Counter("".join(SeededChance(str(seed)).shuffle("deck", "aab")) for seed in range(600))
    assert all(160 < orders[order] < 240 for order in ("aab", "aba", "baa"))
