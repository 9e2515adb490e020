"""The moves that save taps: attacks that name only their target, reinforcing, and a saved opening."""

from itertools import product
from random import Random
from statistics import median

import pytest

from games.core.engine import KitError
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.core.engine.outcome import visible
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.rules import GAME, quick_attacks
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.planetoria.rules.state import BATTLE
from tests.titles.planetoria import tap_count
from tests.titles.planetoria.positions import Position, card, hidden, planet, unit

AUREL = GAME.kits["Aurel Bulwark"]
OPENING = "# opening: place picket B1, hide plating B2, place bastion B6, hide deflector L4\n"


def fleet(*attacks):
    return {field: unit(attack) for field, attack in zip(BATTLE, attacks, strict=False)}


def attacks(game):
    return [event.facts["attackers"] for event in game.events if event.kind == "attack"]


def offers(game, target):
    """The buttons that a tap on the target brings up."""
    view = GAME.view(game.state, 0)
    paths = [path for move in game.moves for path in BOARD.taps(view, move).paths]
    return [BOARD.choices(view)[path[1]] for path in paths if path[0] == f"enemy-{target}"]


@pytest.mark.parametrize(
    ("own", "target", "move", "made"),
    [
        pytest.param(fleet(7, 2, 3), unit(1, 4, 5), "break", [["B2", "B3"]], id="the least attack"),
        pytest.param(fleet(2, 2, 4), unit(1, 4, 5), "break", [["B3"]], id="then the fewest units"),
        pytest.param(
            {"B1": hidden("stalker"), "B2": unit(5)},
            unit(1, 4, 5),
            "break",
            [["B2"]],
            id="cloaks stay hidden",
        ),
        pytest.param(fleet(7, 2, 3, 9), unit(1, 4, 6), "destroy", [["B2", "B3"], ["B1"]], id="shield first"),
        pytest.param(fleet(5, 3), hidden("bastion"), "attack-all", [["B1", "B2"]], id="all at a hidden card"),
        pytest.param(
            fleet(5, 3, 4), unit(1, 3, 20), "attack-all", [["B2"], ["B1", "B3"]], id="all at a shield"
        ),
        pytest.param(fleet(5, 3), card("torpedo"), "destroy", [["B2"]], id="a strategy takes any attack"),
    ],
)
def test_the_rules_pick_the_attackers(own, target, move, made):
    game = Position(own, {"B4": target})
    assert game.is_final(f"{move} B4")
    assert attacks(game.play(f"{move} B4")) == made


def test_destroy_is_offered_exactly_where_it_can_be_done_and_spends_the_least():
    rng = Random(1)
    for _ in range(150):
        values = [rng.randint(0, 7) for _ in range(rng.randint(1, 5))]
        shield, life, turn = rng.randint(0, 6), rng.randint(1, 9), rng.choice([2, 6])
        costs = []
        for roles in product((0, 1, 2), repeat=len(values)):
            first, second = (sum(v for v, r in zip(values, roles, strict=True) if r == n) for n in (1, 2))
            halving = 2 if turn == 2 else 1
            if first // halving >= shield and second // halving >= life:
                costs.append(first + second)
        game = Position(fleet(*values), {"B4": unit(1, shield, life)}, turn=turn)
        assert ("destroy B4" in game.moves) == bool(costs)
        if costs:
            assert "B4" not in game.play("destroy B4").enemy.fields
            assert sum(piece.attack for piece in game.own.fields.values() if piece.spent) == min(costs)


def test_a_tap_on_a_target_says_what_each_offer_does():
    own = fleet(4, 2, 3) | {"B6": card("needle", spent=True), "B7": card("needle", spent=True)}
    assert offers(Position(own, {"B4": unit(1, 2, 4)}), "B4") == [
        "Pierce 1 (2 energy)",
        "Break shield with B2",
        "Destroy with B2, B1",
        "Destroy with all",
    ]


def test_an_attack_on_a_planet_aims_at_its_limit_and_promises_no_more():
    limit = NEWEST["halcyon"].limits.damage
    game = Position(fleet(limit, 30), {"P": planet(0)}, card_set="2")
    assert offers(game, "P") == [f"−{limit} life with B1", f"−{limit} life with all"]
    assert offers(game.play("damage P"), "P") == []
    assert BOARD.taps(GAME.view(game.state, 0), "attack B2 P").preview == "No harm"


def test_no_second_attack_follows_a_counter():
    game = Position(fleet(2, 5), {"B4": unit(1, 2, 5), "L1": hidden("deflector")}).play("destroy B4")
    assert attacks(game) == [["B1"]]
    assert not game.own.fields["B2"].spent


def test_where_the_defender_is_asked_only_single_attacks_are_offered():
    game = Position(fleet(2, 5), {"B4": unit(1, 2, 5), "L1": hidden("torpedo")}, ask=True)
    assert offers(game, "B4") == ["Break shield with B1"]


def test_the_offers_do_not_depend_on_a_hidden_card():
    games = [Position(fleet(2, 5), {"B4": hidden(slug), "L1": hidden(slug)}) for slug in ("wisp", "snare")]
    assert games[0].moves == games[1].moves
    assert offers(games[0], "B4") == offers(games[1], "B4") == ["7 at ? with all"]
    assert [move for move in games[0].moves if move.split()[0] in quick_attacks.VERBS and "B4" in move] == [
        "attack-all B4"
    ]


def test_reinforcing_guards_the_planet_first_with_ships_and_then_with_strategies():
    game = Position({"B5": unit(1)}, deck=["torpedo", "torpedo", "snare", "wisp"])
    assert not game.is_final("reinforce")
    placed = {field: piece for field, piece in game.play("reinforce").own.fields.items() if not piece.face_up}
    assert {field: piece.cards[0] for field, piece in placed.items()} == {"B6": "wisp", "B7": "torpedo"}
    assert not any(event.facts["cards"] for event in visible(game.events, 1))
    assert "no card to reinforce" in game.refusal("reinforce")


@pytest.mark.parametrize("position", [{"turn": 2}, {"energy": 0}])
def test_reinforcing_keeps_to_the_rules_for_placing(position):
    assert "reinforce" not in Position(**position).moves


def start(kit, **options):
    settled = GAME.settle(2, options)
    return Match.start(GAME, [GAME.check_kit(kit, settled), AUREL], settled, SeededChance("test"))


@pytest.mark.parametrize(("beginner", "bastion"), [("no", "B6"), ("yes", "B3")])
def test_a_saved_opening_is_laid_out_in_one_move(beginner, bastion):
    match = start(AUREL + OPENING, beginner=beginner)
    assert BOARD.label(GAME.view(match.state, 0), "suggest", ["Ada", "Ben"]) == "My opening"
    match.apply(Entry(seat=0, move="suggest"))
    fields = match.state.own.fields
    assert {
        field: (piece.cards[0], piece.face_up) for field, piece in fields.items() if field not in "MP"
    } == {
        "B1": ("picket", True),
        "B2": ("plating", False),
        bastion: ("bastion", True),
        "L4": ("deflector", False),
    }


def test_others_cannot_tell_a_saved_opening_from_one_laid_by_hand():
    saved, by_hand = start(AUREL + OPENING), start(AUREL)
    assert all(GAME.view(saved.state, seat) == GAME.view(by_hand.state, seat) for seat in (1, None))
    events = saved.apply(Entry(seat=0, move="suggest"))
    moves = OPENING.removeprefix("# opening: ").strip().split(", ")
    assert events == [event for move in moves for event in by_hand.apply(Entry(seat=0, move=move))]
    assert GAME.view(saved.state, 1) == GAME.view(by_hand.state, 1)


@pytest.mark.parametrize(
    "moves", ["place dart B1", "hide picket B1", "place halcyon B1", "place bastion B2, place bastion B1"]
)
def test_a_kit_whose_opening_cannot_be_played_is_refused(moves):
    with pytest.raises(KitError, match="The opening cannot use B1"):
        start(f"{AUREL}# opening: {moves}")


def test_a_comment_about_the_opening_is_only_a_comment():
    assert GAME.check_kit(AUREL + "# opening: rush them", GAME.settle(2, {})) == AUREL


@pytest.mark.long
def test_the_offers_save_at_least_a_quarter_of_a_turns_taps():
    counted = tap_count.count(32)
    assert median(counted.with_offers) <= 0.75 * median(counted.by_hand)
