"""How many taps a turn takes on the real tap paths, over games that bots play with the starter decks.

    python -m tests.titles.planetoria.tap_count --games 48

A bot chooses every move in both rows. "By hand" taps exactly its moves, one attack or card at a time.
"With the offers" takes the board's offer whenever the bot sets out to do what it offers: "Destroy" or the
planet's limit for the target that the bot attacks next, and "Reinforce" when it fills a battle field with a
card from where "Reinforce" would take one. Several moves in a row count as "Land", "Land and bring in" or
"All ready" only where that leaves exactly the same position. The other seat plays by hand.
Setup is not counted.

An offer often spoils the bot's plan for its turn, and each further plan in one turn gets fewer steps. So the
share of wins also shows a hurried bot. With `--replan` the bot plans in full after every offer.
"""

import argparse
from itertools import product
from random import Random
from statistics import mean, median, quantiles
from typing import NamedTuple

from games.core.bots import BOTS
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.planetoria import TITLE
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.state import BATTLE


class Count(NamedTuple):
    with_offers: list[int]  # Taps in each turn.
    by_hand: list[int]
    wins: float  # Of the seat that takes the offers.


def taps_for(view, move, legal, *, by_hand=False):
    """Its shortest path. One that another move shares or continues takes a tap in the bar as well."""
    others = [path for other in legal if other != move for path in BOARD.taps(view, other).paths]
    paths = BOARD.taps(view, move).paths
    if by_hand and move.startswith("use"):
        paths = paths[:1]
    return min((len(path) + any(other[: len(path)] == path for other in others) for path in paths), default=1)


def next_moves(bot, state, seat, rng):
    """The bot's next move, or all the steps of its next joint attack."""
    state, moves = GAME.copy(state), []
    while True:
        moves.append(bot(TITLE.heuristics, GAME.view(state, seat), seat, rng))
        if not moves[-1].startswith("join"):
            return moves
        GAME.play(state, seat, moves[-1], None)


def offer_for(moves, state, legal):
    verb, *named = moves[-1].split()
    offers = []
    if verb in ("attack", "strike"):
        offers = [f"destroy {named[-1]}", f"damage {named[-1]}"]
    elif verb in ("place", "hide", "launch") and named[1] in BATTLE and "reinforce" in legal:
        own, reinforced = state.own, after(state, "reinforce").own
        is_alike = named[0] not in reinforced.fields if verb == "launch" else reinforced.deck != own.deck
        offers = ["reinforce"] if is_alike else []
    return next(([offer] for offer in offers if offer in legal), moves)


def after(state, move):
    state = GAME.copy(state)
    GAME.play(state, state.active, move, None)
    return state


def fewest_taps(steps):
    """For a turn's steps, each the position before a move, the move, its taps and the position after it."""
    fewest = [0] * (len(steps) + 1)
    for start, (state, move, taps, _) in reversed([*enumerate(steps)]):
        ways, legal = [taps + fewest[start + 1]], GAME.legal_moves(state, state.active)
        if move.startswith(("land", "attack", "join")):
            for offer in (offer for offer in legal if offer.startswith(("refit", "relieve", "attack-all"))):
                reached = after(state, offer)
                ways += [
                    taps_for(GAME.view(state, state.active), offer, legal) + fewest[end]
                    for end, (*_, position) in enumerate(steps[start:], start + 1)
                    if position == reached
                ]
        fewest[start] = min(ways)
    return fewest[0]


def count(games, level="normal", options=None, *, replan=False):
    settled, turns, wins = GAME.settle(2, options or {}), {True: [], False: []}, 0
    pairings = [*product(GAME.kits.values(), repeat=2)]
    for number in range(games):
        rng, taker, steps = Random(number), (number + number // len(pairings)) % 2, {}
        match = Match.start(GAME, pairings[number * 7 % len(pairings)], settled, SeededChance(str(number)))
        while match.to_move:
            (seat,), state = match.to_move, match.state
            moves = next_moves(BOTS[level], state, seat, rng)
            taken = offer_for(moves, state, match.legal_moves(seat)) if seat == taker else moves
            if replan and taken != moves:
                rng = Random(
                    rng.random()
                )  # A bot keeps its plan, and its count of plans, with its generator.
            for move in taken:
                before, legal = GAME.copy(state), match.legal_moves(seat)
                match.apply(Entry(seat=seat, move=move))
                if not before.in_setup:
                    taps = taps_for(GAME.view(before, seat), move, legal, by_hand=seat != taker)
                    steps.setdefault(before.turn, []).append((before, move, taps, GAME.copy(state)))
        for turn, made in steps.items():
            is_taker = turn % 2 == taker
            turns[is_taker].append(fewest_taps(made) if is_taker else sum(taps for _, _, taps, _ in made))
        places = match.result().places
        wins += (places[taker] == 1) / places.count(1)
    return Count(turns[True], turns[False], wins / games)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=32)
    parser.add_argument("--bot", default="normal", choices=BOTS)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--replan", action="store_true")
    args = parser.parse_args()
    counted = count(
        args.games, args.bot, dict(option.split("=") for option in args.option), replan=args.replan
    )
    for name, taps in (("By hand", counted.by_hand), ("With the offers", counted.with_offers)):
        low, _, high = quantiles(taps)
        print(
            f"{name}: median {median(taps):g}, quartiles {low:g} to {high:g}, mean {mean(taps):.1f}", end=""
        )
        print(f", in {len(taps)} turns")
    print(f"The seat that takes the offers wins {counted.wins:.0%} of {args.games} games.")


if __name__ == "__main__":
    main()
