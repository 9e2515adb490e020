"""Every refused tap is given a reason, and the reason is true."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.core.engine.chance import SeededChance
from games.titles.alien_frontiers.board import BOARD, keys
from games.titles.alien_frontiers.rules import GAME, facilities, fuel_powers
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.discard_powers import DISCARDABLE
from games.titles.alien_frontiers.rules.state import Landing, Raid, Swap, Warp
from games.titles.alien_frontiers.rules.territories import active_has_bonus
from tests.titles.alien_frontiers.positions import A, B, C, Table


@pytest.mark.parametrize(
    ("taps", "because"),
    [
        ("ship-0 lunar-mine", "which is a 4"),
        ("ship-0 shipyard", "1 ore short"),
        ("ship-2 shipyard", "takes a pair"),
        ("ship-0 ship-1 solar-converter", "one ship at a time"),
        ("ship-2 raiders-outpost", "a run of three"),
        ("ship-2 terraforming-station", "must keep three"),
        ("ship-0 lem-badlands", "Only colonies land"),
        ("solar-converter", "First tap the ship"),
        ("shipyard", "1 ore short"),
        ("display:alien-city", "You have 0"),
        ("cycle", "Alien Artifact"),
        ("relic", "Burroughs Desert"),
        ("held:booster-pod:0 ship-2", "above 6"),
        ("held:booster-pod:0 solar-converter", "lit ships"),
        ("held:booster-pod:0 discard:booster-pod", "a field on the planet"),
        ("held:mind-control-helmet:0 ship-6 shipyard", "takes a pair"),
        ("held:mind-control-helmet:0 ship-6 terraforming-station", "to or from"),
        ("held:data-crystal:0 lem-badlands", "a settled territory"),
        ("held:plasma-cannon:0 discard:plasma-cannon", "four ships or more"),
        ("held:holographic-decoy:0", "works by itself"),
    ],
)
def test_a_tap_that_leads_nowhere_is_explained(taps, because):
    table = Table([2, 2, 6], fuel=3, cards=[box.BOOSTER, box.HELMET, box.CRYSTAL, box.DECOY, box.CANNON])
    table.put(B, box.MINE, 4).piles([box.CITY])
    assert because in BOARD.explain(table.view, taps.split())


def test_a_teleported_ship_is_judged_and_not_the_pair_that_waits():
    table = Table([2, 2], fuel=5, ore=3, cards=[box.TELEPORTER]).put(A, box.SOLAR, 3)
    assert "takes a pair" in BOARD.explain(table.view, ["held:orbital-teleporter:0", "ship-2", "shipyard"])


def test_the_price_of_the_card_counts_against_the_facility():
    table = Table([3], fuel=2, ore=3, cards=[box.TELEPORTER]).put(A, box.SOLAR, 3)
    assert "paid for first" in BOARD.explain(table.view, ["held:orbital-teleporter:0", "ship-1", "shipyard"])


def test_a_card_without_fuel_gives_a_reason_for_each_power():
    why = BOARD.explain(Table([2], cards=[box.CANNON]).put(B, box.MINE, 4).view, ["held:plasma-cannon:0"])
    assert "1 fuel short" in why
    assert "four ships or more" in why


@pytest.mark.parametrize("left_at_the_mine", [(), (5,)])
def test_the_cannon_keeps_to_one_facility(left_at_the_mine):
    table = Table([2, 3], fuel=3, cards=[box.CANNON]).put(B, box.MINE, 4, *left_at_the_mine)
    table.put(C, box.SOLAR, 1).play("use plasma-cannon lunar-mine:1")
    taps = ["held:plasma-cannon:0", *["solar-converter"] * len(left_at_the_mine)]
    assert "the same facility: the Lunar Mine" in BOARD.explain(table.view, taps)


def test_an_open_market_names_the_missing_fuel():
    table = Table([4, 4, 1], fuel=1).play("dock 4 4 orbital-market")
    assert "3 fuel short" in BOARD.explain(table.view, ["orbital-market"])


def test_the_relic_is_bought_by_a_tap_or_names_its_price():
    table = Table([1], fuel=1).settle(A, box.BURROUGHS)
    assert "1 ore short" in BOARD.explain(table.view, ["relic"])
    assert BOARD.taps(table.give(A, ore=1).view, "buy-relic").paths == [("relic",)]


def test_a_ship_with_no_free_dock_says_so():
    table = Table([1], seats=2).put(B, box.ARTIFACT, 1, 2, 3, 4).put(B, box.MINE, 6).hub(7)
    table.put(B, box.SOLAR, 1).put(A, box.SOLAR, 1, 1, 1, 1, 1).relic(A, box.SOLAR, 1)
    assert BOARD.explain(table.view, ["ship-0"]) == "No facility can take this ship now."


def test_a_raid_that_took_a_resource_takes_no_card():
    table = Table([1, 2, 3]).give(B, box.CITY, ore=2).play("dock 1 2 3 raiders-outpost", "steal ore 1")
    assert "not both" in BOARD.explain(table.view, ["held:alien-city:1"])


class Refusal:
    """A refused tap, with what a reason can claim about it, worked out apart from the reasons' own code."""

    def __init__(self, view, moves, taps, lit):
        self.view, self.moves, self.taps, self.lit = view, moves, taps, lit
        *self.begun, self.last = taps
        self.me, self.turn = view.player, view.turn
        by_key = {keys.ship(ship.number): ship for ship in view.ships}
        self.picked = [by_key[tap] for tap in self.begun if tap in by_key]
        self.ship = by_key.get(self.last)
        self.there = view.ships_at(self.last) or [self.ship] * bool(self.ship)
        self.unplaced = view.ships_at(box.UNPLACED)
        self.lit_ships = [by_key[key] for key in lit if key in by_key]
        self.cards = [tap.split(":")[1] for tap in (self.last, taps[0]) if tap.startswith("held:")]

    def can(self, *words):
        return any(move.split()[: len(words)] == [*words] for move in self.moves)

    def cannot(self, verb):
        return any(not self.can(verb, card) for card in self.cards)

    def groups(self, size):
        """The values of each group of this size that holds the picked ships."""
        others = [ship for ship in self.unplaced if ship not in self.picked]
        more = combinations(others, size - len(self.picked)) if size >= len(self.picked) else []
        return [sorted(ship.value for ship in (*self.picked, *some)) for some in more]

    def runs(self):
        return [group for group in self.groups(3) if group == [*range(group[0], group[0] + 3)]]

    def free(self):
        return len(facilities.free_docks(self.view, self.last))

    def is_short(self, price, short):
        def count(text, name):
            return sum(map(int, re.findall(rf"(\d+) {name}", text)))

        spent = fuel_powers.fuel_price(self.view, self.cards[0]) if self.cards and self.picked else 0
        held = {"fuel": self.me.fuel - spent * (self.last in box.FACILITIES), "ore": self.me.ore}
        return all(max(count(price, name) - held[name], 0) == count(short, name) for name in held)

    def values_after(self):
        card, ships = self.cards[0], [*self.picked, self.ship]
        if self.last == keys.held(card, self.view.active) or self.ship not in self.unplaced:
            return not self.can("use", card) or self.cannot("use")
        changes = fuel_powers.VALUE_CHANGES[card]
        in_range = all(1 <= change(ship.value) <= 6 for change, ship in zip(changes, ships, strict=False))
        others = [ship.value for ship in self.unplaced if ship not in ships]
        return not in_range or (len(ships) < len(changes) and set(others) == {6}) or self.cannot("use")

    def has_colony(self):
        return any(self.view.colonies[self.last])


def is_rivals(r, ship):
    return ship.place in box.FACILITIES and ship.owner != r.view.active


# What each reason claims.
CLAIMS = {
    "one ship at a time": lambda r: len(r.picked) > 1,
    "takes a pair": lambda r: not any(len(set(group)) == 1 for group in r.groups(2)),
    "takes three ships": lambda r: not any(len(set(group)) == 1 for group in r.groups(3)),
    "takes a run": lambda r: not r.runs(),
    r"more than the (\d+) at": lambda r, total: max(map(sum, r.runs())) <= int(total),
    r"highest ship, which is a (\d)": lambda r, value: max(r.groups(1)) < [int(value)],
    "takes only a 6": lambda r: [6] not in r.groups(1),
    "is full|are full": lambda r: not r.free(),
    "too few free docks": lambda r: r.free() < box.FORMATION_SIZE[box.FACILITIES[r.last].formation],
    "must keep three": lambda r: r.view.fleet(r.view.active) == 3,
    "All six": lambda r: r.view.fleet(r.view.active) == 6,
    "on the last circle": lambda r: r.me.circle == 7,
    r"costs (.*), and you are (.*?) short": Refusal.is_short,
    "paid for first": lambda r: r.me.fuel >= facilities.price(r.view, r.last)[0] > 0,
    "First tap the ship": lambda r: any(m.startswith("dock") and m.endswith(r.last) for m in r.moves),
    "no ship left": lambda r: not r.unplaced,
    "No facility can take": lambda r: not any(r.can("dock", r.ship.name, f) for f in box.FACILITIES),
    "Market is open": lambda r: "trade" in r.moves,
    "Only colonies land": lambda r: r.last in box.TERRITORIES and r.picked,
    "Tap a lit facility": lambda r: r.lit & box.FACILITIES.keys(),
    "one of the lit ships": lambda r: r.lit_ships,
    "one of your own docked": lambda r: not any(s.owner == r.view.active for s in r.view.ships_at(r.last)),
    "Tap a docked ship of another": lambda r: not any(is_rivals(r, ship) for ship in r.there),
    "or cancel": lambda r: r.begun,
    "change the display once": lambda r: not r.turn.cycles,
    r"You have (\d+)\.": lambda r, points: r.turn.artifact_points == int(points) < 8,
    "nobody may have two": lambda r: r.last.split(":")[1] in r.me.cards,
    "may buy the Relic": lambda r: not active_has_bonus(r.view, box.BURROUGHS),
    "works by itself": lambda r: not box.TECH[r.cards[0]].fuel,
    "You have used the": lambda r: set(r.cards) & set(r.turn.used),
    "only one discard power": lambda r: r.turn.has_discarded,
    "below 1 or above 6": Refusal.values_after,
    "works on an unplaced": lambda r: not r.unplaced,
    "works on two unplaced": lambda r: len(r.unplaced) < 2,
    "the same facility": lambda r: r.turn.volley not in (None, r.last) or r.cannot("use"),
    "Cannon needs another": lambda r: not any(is_rivals(r, ship) for ship in r.view.ships),
    "that another facility can take|needs a settled territory": lambda r: r.cannot("use"),
    "No other facility": lambda r: not set(r.there) & set(r.lit_ships),
    "from the Terraforming Station": lambda r: box.TERRAFORMER in (r.last, r.ship and r.ship.place),
    "a different facility": lambda r: r.picked[0].place == r.last,
    "cannot be borrowed": lambda r: r.last == box.BURROUGHS,
    "Isolation Field keeps": lambda r: r.view.fields[box.ISOLATION] == r.last,
    "has no colony": lambda r: not r.has_colony(),
    "the bonus of .* already": lambda r: active_has_bonus(r.view, r.last),
    "where it is not now": lambda r: r.last in r.view.fields.values(),
    "has no field": lambda r: r.last not in r.view.fields.values(),
    "Repulsor Field lets": lambda r: r.view.fields[box.REPULSOR] == r.last,
    "left with three ships": lambda r: not set(r.there) & set(r.lit_ships),
    "To discard it": lambda r: r.cannot("discard"),
    "A swap needs": lambda r: r.cannot("discard") or r.has_colony(),
    "territory for (?:your|the) colony": lambda r: isinstance(r.view.step, Landing),
    "the second colony": lambda r: isinstance(r.view.step, Swap),
    "Pick more unplaced": lambda r: isinstance(r.view.step, Warp),
    "finish your raid|only raid other|none to steal": lambda r: isinstance(r.view.step, Raid),
    "Decoy protects": lambda r: box.DECOY in r.view.players[int(r.last[-1])].cards,
    "resources or a card": lambda r: r.view.step.taken,
}


def random_positions(seed):
    """Random play, but each player holds more cards than they would."""
    rng, chance, seats = Random(seed), SeededChance(str(seed)), 2 + seed % 3
    state = GAME.setup([""] * seats, GAME.settle(seats, {}), chance)
    for _ in range(400):
        if state.over:
            return
        if state.deck and len(state.player.cards) < 4 and state.deck[-1] not in state.player.cards:
            state.player.cards += (state.deck.pop(),)
        moves = GAME.legal_moves(state, state.active)
        yield GAME.view(state, state.active), moves
        verb = rng.choice(sorted({move.split()[0] for move in moves} - {"discard"}) * 4 + ["discard"])
        move = rng.choice([move for move in moves if move.startswith(verb)] or moves)
        GAME.play(state, state.active, move, chance)


def actions(view):
    """The keys on the board of all that a player could hope to act on."""
    return [
        *box.FACILITIES,
        *(keys.ship(ship.number) for ship in view.ships_at(box.UNPLACED)),
        *(keys.held(card, view.active) for card in view.player.cards),
        *map(keys.on_display, view.display),
        keys.CYCLE,
        *[keys.RELIC] * (view.relic.place == box.STOCK),
    ]


def refused_taps(view, moves, rng):
    paths = [path for move in moves for path in BOARD.taps(view, move).paths]
    others = [
        *box.TERRITORIES,
        *(keys.ship(ship.number) for ship in view.ships if ship.place in box.FACILITIES),
        *(keys.resource("ore", seat) for seat in range(len(view.players))),
    ]
    starts = sorted({path[:length] for path in paths for length in range(1, len(path))})
    for begun in [(), *rng.sample(starts, min(len(starts), 4))]:
        lit = {path[len(begun)] for path in paths if path[: len(begun)] == begun and path != begun}
        tried = actions(view) + others * bool(begun or view.step)
        if len(begun) == 1 and begun[0].startswith("held:"):
            tried += [keys.discard(card) for card in [begun[0].split(":")[1]] if card in DISCARDABLE]
        for key in rng.sample(tried, min(len(tried), 12)):
            if key not in lit and key not in begun:
                yield Refusal(view, moves, [*begun, key], lit)


def check_reasons(seeds):
    heard = Counter()
    for seed in seeds:
        rng = Random(seed)
        for view, moves in random_positions(seed):
            if not view.step and rng.random() < 0.85:
                continue
            for refusal in refused_taps(view, moves, rng):
                why = BOARD.explain(view, refusal.taps)
                claims = [(found, holds) for text, holds in CLAIMS.items() if (found := re.search(text, why))]
                assert claims, (refusal.taps, why)
                for found, holds in claims:
                    assert holds(refusal, *found.groups()), (refusal.taps, why, view)
                    heard[found.re.pattern] += 1
    return heard


def test_reasons_are_true_in_random_positions():
    assert len(check_reasons(range(3))) > len(CLAIMS) * 2 / 3


@pytest.mark.long
def test_reasons_are_true_in_many_random_positions():
    assert len(check_reasons(range(30))) > len(CLAIMS) * 0.9
