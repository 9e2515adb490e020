"""Each reason that a refused tap gets is checked against the position itself."""

import re
from random import Random
from typing import NamedTuple

import pytest

from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIELDS,
    LANDING,
    Answer,
    Arming,
    Attack,
    JointAttack,
    PickedCard,
    State,
    Strategy,
    Upkeep,
)
from tests.titles.planetoria.positions import Position, card, hidden, mothership, random_deck, unit

BY_NAME = {each.name: each for each in NEWEST.values()}


class Tap(NamedTuple):
    state: State
    seat: int
    keys: tuple[str, ...]
    playable: set[str]  # The keys that begin a move.

    @property
    def side(self):
        return self.state.sides[self.seat]

    @property
    def own(self):
        return self.side.fields

    @property
    def enemy(self):
        return self.state.sides[1 - self.seat].fields

    @property
    def last(self):
        return self.keys[-1]

    @property
    def target(self):
        return self.last.removeprefix("enemy-") if self.last.startswith("enemy-") else None

    @property
    def source(self):
        """What the player is trying to do something with."""
        if isinstance(self.state.step, PickedCard):
            return f"deck-{self.state.step.card}"
        if self.last.startswith("deck-"):
            return self.last
        aids = [key.removeprefix("aid-").removesuffix("+") for key in self.keys if key.startswith("aid-")]
        return aids[0] if aids else self.keys[0]

    @property
    def piece(self):
        return self.own.get(self.source)

    @property
    def cards(self):
        piece = self.own.get(self.last if isinstance(self.state.step, Answer) else self.source)
        return [NEWEST[slug] for slug in (piece.cards if piece else [self.source.removeprefix("deck-")])]

    def names(self, name):
        """The card that a reason names, which must be the one in hand."""
        assert BY_NAME[name] in self.cards
        return BY_NAME[name]

    def tapped(self, field):
        assert field in self.keys
        return self.own[field]

    def ability(self, name):
        return self.names(name).counter if isinstance(self.state.step, Answer) else self.names(name).use

    def free(self, zone):
        closed = LANDING if self.side.landing_closed else ()
        return [f for f in zone if f in (*self.state.battle, *LANDING) and f not in (*self.own, *closed)]

    def misses(self, name, targets, fields, fits):
        """The card has such a target, and the tap was on none. If it was the first tap, there is none."""
        prefix = "enemy-" * (fields is self.enemy)
        fitting = {prefix + field for field, piece in fields.items() if fits(field, piece)}
        is_first = self.last == self.source
        return self.ability(name).target in targets and (
            not fitting if is_first else self.last not in fitting
        )


def is_ship(piece):
    return piece.kind == "ship" and piece.face_up


def elements(tap):
    pieces = [piece for field, piece in tap.own.items() if piece.face_up and field != tap.source]
    return {NEWEST[slug].element for piece in pieces for slug in piece.all_cards}


def can_fuse(tap, field):
    piece = tap.own.get(field)
    return piece and field in BATTLE and is_ship(piece) and not piece.attacked and len(piece.cards) == 1


def finds_no_partner(tap, name):
    if tap.last != tap.source and not can_fuse(tap, tap.last):
        return tap.ability(name).target == "pair"
    ready = [field for field in BATTLE if can_fuse(tap, field)]
    pairs = [(a, b) for a in ready for b in ready if a != b and tap.last in (a, tap.source)]
    return all(tap.own[a].modification and tap.own[b].modification for a, b in pairs)


ON = r".+ on (\w+)"
TRUTHS = {
    rf"{ON} is spent: .*": lambda t, field: t.tapped(field).spent,
    rf"{ON} is jammed\. .*": lambda t, field: t.tapped(field).jammed,
    rf"{ON} has no attack value\.": lambda t, field: t.tapped(field).attack is None,
    rf"{ON} has joined already\. .*": lambda t, field: t.last == field in t.state.step.attackers,
    rf"{ON} cannot launch: .*": lambda t, field: t.tapped(field) and not t.free(BATTLE),
    rf"{ON} has attacked this turn, .*": lambda t, field: t.tapped(field).attacked,
    rf"{ON} is fused already\.": lambda t, field: len(t.tapped(field).cards) == 2,
    r"Two ships that both carry .*": lambda t: all(t.own[key].modification for key in t.keys[-2:]),
    r"Your ready units cannot do that to this card\.": lambda t: t.target and t.last not in t.playable,
    r"Only units in the battle zone can attack\. .*": lambda t: t.source not in BATTLE,
    r"Only ships and the mothership can move\.": lambda t: t.piece.kind in ("strategy", "planet"),
    r"Only the mothership lands on M\.": lambda t: t.last == "M" and t.piece.kind == "ship",
    r"The mothership lands only on M\.": lambda t: t.last in LANDING and t.piece.kind == "mothership",
    r"A landed unit can only launch .*": lambda t: t.source not in BATTLE and t.last not in BATTLE,
    r"The enemy has no card there\.": lambda t: t.target and t.target not in t.enemy,
    r"You have no card on that field\.": lambda t: t.last in FIELDS and t.last not in t.own,
    r"The planet is guarded\. .*": lambda t: t.target == "P" and {"B5", "B6", "B7"} & {*t.enemy},
    r"The mothership and the landing zone are guarded\. .*": lambda t: (
        t.target in ("M", *LANDING) and {"B1", "B2", "B3"} & {*t.enemy} and not t.state.beginner
    ),
    r"The mothership's shield covers .*": lambda t: (
        t.target in LANDING and any(p.kind == "mothership" and p.shield for p in t.enemy.values())
    ),
    r"That field is taken\.": lambda t: t.last in t.own and t.last != t.source,
    r"That is not a field on your side\.": lambda t: t.target,
    r"Cards are placed on battle and landing fields\.": lambda t: t.last in ("M", "P") and not t.piece,
    r"You have no free field\.": lambda t: not t.free(FIELDS),
    r"Your landing zone was lost .*": lambda t: t.last in LANDING and t.side.landing_closed,
    r"With no energy you cannot place a ship\.": lambda t: not t.side.energy and t.cards[0].kind == "ship",
    r"Only a ship with Cloak .*": lambda t: (
        "face-down" in t.keys and t.last in BATTLE and not t.cards[0].cloak
    ),
    r"The starter's deck is closed in turn 1\.": lambda t: t.state.turn == 2 and not t.piece,
    r"There is no moving, attacking or repairing during setup\.": lambda t: t.state.in_setup and t.piece,
    r"Nothing may affect the opponent during setup\.": lambda t: (
        t.state.in_setup and any(each.use and each.use.hostile for each in t.cards)
    ),
    r"Let go of the card .*": lambda t: len(t.keys) > 1 and t.last in t.playable,
    r"(.+) has no effect to use\.": lambda t, name: not t.names(name).use,
    r"(.+) has used its effect this turn\.": lambda t, name: t.names(name) and t.piece.used,
    r"You have used (.+) this turn, .*": lambda t, name: t.names(name).slug in t.state.tally.strategies,
    r"You have used the (\d) strategies that (.+) allows .*": lambda t, count, name: (
        t.cards[0].kind == "strategy"
        and BY_NAME[name] == NEWEST[t.own["P"].cards[0]]
        and BY_NAME[name].limits.strategies == int(count) == len(t.state.tally.strategies)
    ),
    r"You have fused this turn, .*": lambda t: (
        t.state.tally.fusions and any(each.use and each.use.target == "pair" for each in t.cards)
    ),
    r"(.+) works only while it lies face up .*": lambda t, name: (
        t.names(name).open and not (t.piece and t.piece.face_up)
    ),
    r"(.+) costs (\d+) energy, and you have (\d+)\.": lambda t, name, cost, energy: (
        t.names(name).cost(t.ability(name)) == int(cost) > int(energy) == t.side.energy
    ),
    r"(.+) needs another face-up (\w+) card .*": lambda t, name, element: (
        t.names(name).needs == element not in elements(t)
    ),
    r"(.+) needs a face-up enemy ship .*": lambda t, name: t.misses(
        name, ("foe", "foes"), t.enemy, lambda field, piece: field in BATTLE and is_ship(piece)
    ),
    r"(.+) needs a face-down enemy card .*": lambda t, name: t.misses(
        name, ["secret"], t.enemy, lambda field, piece: not piece.face_up or piece.kind == "strategy"
    ),
    r"(.+) needs one of your face-up ships\.": lambda t, name: t.misses(
        name, ["ally"], t.own, lambda field, piece: is_ship(piece)
    ),
    r"(.+) needs a face-up ship in your landing zone\.": lambda t, name: t.misses(
        name, ["docked"], t.own, lambda field, piece: field in LANDING and is_ship(piece)
    ),
    r"(.+) needs a face-up ship of yours that has no .*": lambda t, name: t.misses(
        name, ["host"], t.own, lambda field, piece: is_ship(piece) and not piece.modification
    ),
    r"(.+) needs two face-up ships .*": finds_no_partner,
    r"(.+) needs a ship of up to level 1 in your scrapyard\.": lambda t, name: (
        "salvage" in t.ability(name).amounts
        and (
            t.last != t.source
            or all((NEWEST[s].kind, NEWEST[s].level) != ("ship", 1) for s in t.side.scrapyard)
        )
    ),
    r"(.+) takes no target\.": lambda t, name: (
        t.ability(name).target in ("", "planet", "foes") and t.keys[1:]
    ),
    r"(.+) is not a counter\.": lambda t, name: not t.names(name).counter,
    r"(.+) answers strategies, not attacks\.": lambda t, name: (
        t.ability(name).trigger == "on-strategy" and isinstance(t.state.step.action, Attack)
    ),
    r"(.+) answers attacks, not strategies\.": lambda t, name: (
        t.ability(name).trigger == "on-attack" and isinstance(t.state.step.action, Strategy)
    ),
    r"(.+) needs an attacking ship, .*": lambda t, name: (
        t.ability(name).target == "lead"
        and [t.enemy[field].kind for field in t.state.step.action.attackers] == ["mothership"]
    ),
    r"You cannot pay for all your ships: .*": lambda t: isinstance(t.state.step, Upkeep),
    r"Fire a counter .*": lambda t: isinstance(t.state.step, Answer),
    r"Finish the joint attack: .*": lambda t: isinstance(t.state.step, JointAttack),
    r"Choose a threshold .*": lambda t: isinstance(t.state.step, Arming),
    r"Place or use the card that you picked\. .*": lambda t: isinstance(t.state.step, PickedCard),
}


def stray_taps(state, seat, rng, count):
    """Some taps on the board that continue no path, each after none or some of a path's taps."""
    view = GAME.view(state, seat)
    paths = [path for move in GAME.legal_moves(state, seat) for path in BOARD.taps(view, move).paths]
    beginnings = {path[:length] for path in paths for length in range(len(path) + 1)} | {()}
    unfinished = sorted(beginnings - {*paths})
    fields = [*state.battle, *LANDING, "M", "P"]
    deck = sorted({f"deck-{slug}" for slug in state.sides[seat].deck})
    playable = {path[0] for path in paths}
    for _ in range(count):
        begun = rng.choice([(), *[rng.choice(unfinished)] * 3])
        key = rng.choice(rng.choice([fields, fields, [f"enemy-{field}" for field in fields], deck or fields]))
        # A ship that is picked gives way to another card of mine, with no need for a reason.
        switches = begun and begun[0] in FIELDS and key in FIELDS and key in playable
        if begun and begun[0].startswith("enemy-"):  # So does a picked target, to anything.
            if key in playable or key in begun:
                continue
            if not key.startswith("enemy-"):
                begun = ()
        is_aimed = switches and (
            len(begun) > 1 or state.sides[seat].fields[begun[0]].kind in ("strategy", "planet")
        )
        if (*begun, key) not in beginnings and key not in begun and (is_aimed or not switches):
            yield Tap(state, seat, (*begun, key), playable)


def check_reasons(seed, options, taps):
    """The kinds of reason that one random game gave."""
    rng, given = Random(seed), set()
    kits = [random_deck(rng), rng.choice([*GAME.kits.values()])]
    match = Match.start(GAME, kits, GAME.settle(2, options), SeededChance(str(seed)))
    while match.to_move:
        (seat,) = match.to_move
        view = GAME.view(match.state, seat)
        for tap in stray_taps(match.state, seat, rng, taps):
            if not (reason := BOARD.explain(view, tap.keys)):
                is_mine = tap.last in tap.own or tap.last.startswith("deck-")
                is_only_looking = len(tap.keys) == 1 and not is_mine
                assert is_only_looking, f"No reason for {tap.keys}"
                continue
            fits = [(pattern, found) for pattern in TRUTHS if (found := re.fullmatch(pattern, reason))]
            assert len(fits) == 1, (tap.keys, reason)
            pattern, found = fits[0]
            assert TRUTHS[pattern](tap, *found.groups()), (tap.keys, reason)
            assert len(reason) <= 110, "it fits the prompt's two lines"
            given.add(pattern)
        moves = match.legal_moves(seat)
        verb = rng.choice(sorted({move.split()[0] for move in moves}))
        match.apply(Entry(seat=seat, move=rng.choice([move for move in moves if move.split()[0] == verb])))
    return given


OPTIONS = [{}, {"counters": "ask"}, {"beginner": "yes"}]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_refused_tap_gets_a_true_reason(options):
    assert len(check_reasons(1, options, taps=6)) > 15


@pytest.mark.long
def test_nearly_every_reason_comes_up_and_is_true():
    given = set().union(*(check_reasons(seed, OPTIONS[seed % 3], taps=20) for seed in range(30)))
    assert len(TRUTHS.keys() - given) <= 3, TRUTHS.keys() - given


@pytest.mark.parametrize(
    ("attacker", "counter", "reason"),
    [
        (unit(3), hidden("torpedo"), "Torpedo is not a counter."),
        (unit(3), hidden("null-signal"), "Null Signal answers strategies, not attacks."),
        (mothership(), hidden("snare"), "Snare needs an attacking ship, and the mothership attacks alone."),
    ],
)
def test_a_card_that_cannot_answer_says_why(attacker, counter, reason):
    game = Position({"B1": attacker}, {"B4": card("picket"), "L1": counter}, ask=True).play("attack B1 B4")
    assert BOARD.explain(GAME.view(game.state, 1), ["L1"]) == reason
