"""A made-up game that goes on from one seat's view, with dice and cards that its player may choose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct

from games.core.engine.chance import Card, SampledChance
from games.core.engine.game import AnyGame, Move, SeatNumber
from games.core.engine.outcome import Event

Outcome = int | str  # A die's face, or a card.


class Step(Struct, frozen=True, array_like=True, omit_defaults=True):
    seat: SeatNumber
    move: Move
    chosen: tuple[str, ...] = ()  # The move's rolls and draws, in order. Any others fall at random.


class Draw(NamedTuple):
    """One roll or draw of a move."""

    kind: Literal["die", "card"]
    outcome: Outcome
    possible: Sequence[Outcome]


class ChosenChance(SampledChance):
    """Gives the chosen outcomes where they are possible, and keeps a list of what it gave.

    >>> chance = ChosenChance(Random(0), ["6", "b"])
    >>> chance.roll(), chance.draw(["a", "b", "c"]), chance.draws[1].possible
    (6, 'b', ['a', 'b', 'c'])
    """

    def __init__(self, rng: Random, chosen: Sequence[str], mixed_piles: Sequence[list[Any]] = ()) -> None:
        super().__init__(rng)
        self.chosen = iter(chosen)
        self.mixed_piles = mixed_piles
        self.draws: list[Draw] = []

    def roll(self, sides: int = 6) -> int:
        return self._choose("die", range(1, sides + 1), super().roll(sides))

    def draw(self, pile: list[Card]) -> Card:
        piles = self.mixed_piles if any(pile is mixed for mixed in self.mixed_piles) else [pile]
        card = self._choose("card", sorted({card for held in piles for card in held}), pile[-1])
        holder = next(held for held in (pile, *piles) if card in held)
        holder[holder.index(card)], pile[-1] = pile[-1], card
        return super().draw(pile)

    def _choose(self, kind: Literal["die", "card"], possible: Sequence[Card], at_random: Card) -> Card:
        wanted = next(self.chosen, None)
        outcome = next((each for each in possible if str(each) == wanted), at_random)
        self.draws.append(Draw(kind, outcome, possible))
        return outcome


class Played(NamedTuple):
    step: Step
    turn: int  # The mover's, as `Game.turn` numbers it.
    events: list[Event]
    draws: list[Draw]


@dataclass
class Sandbox:
    game: AnyGame
    state: Any
    seed: str
    played: list[Played] = field(default_factory=list)

    @classmethod
    def open(cls, game: AnyGame, view: Any, seed: str) -> Self:
        """All that the view hides is made up from `seed`, which must have nothing to do with the table's."""
        return cls(game, game.sample(view, Random(seed)), seed)

    def play(self, step: Step) -> bool:
        """Make the move. Gives False, and changes nothing, if it is not legal."""
        game, state, seat = self.game, self.state, step.seat
        if seat not in game.to_move(state) or step.move not in game.legal_moves(state, seat):
            return False
        turn = game.turn(state, seat)
        chance = ChosenChance(Random(f"{self.seed} {len(self.played)}"), step.chosen, game.mixed_piles(state))
        self.played.append(Played(step, turn, game.play(state, seat, step.move, chance), chance.draws))
        return True
