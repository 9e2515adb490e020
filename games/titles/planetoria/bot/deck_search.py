"""Evolving decks: for the quickest kill, for the most wins, and against one deck."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.core.bots.planner import normal, quick, rush
from games.titles.planetoria.bot.breeding import offspring, random_deck
from games.titles.planetoria.bot.trials import STARTER_DECKS, Arena, NamedDeck, Played, with_suggested_opening
from games.titles.planetoria.rules.decks import Deck, read_deck, write_deck
from games.titles.planetoria.rules.sets import SETS

POPULATION = 16
SURVIVORS = 8  # Of each generation.
PRIOR_GAMES = 3  # Average games added to each deck's own, so that one lucky win does not rank it first.
LAST_RUSH_ROUND = 3  # A search for the quickest kill plays no further.

Scores = Iterable[tuple[NamedDeck, float]]  # Each from 0 to 1.
Trial = Callable[[Sequence[NamedDeck]], Iterable[tuple[Played, Scores]]]  # The games of one generation.


class Found(NamedTuple):
    decks: list[NamedDeck]  # The last generation's survivors, best first.
    games: list[Played]


class DeckSearch:
    """Each search plays whole generations until it has played at least `games` games."""

    def __init__(self, arena: Arena, games: int) -> None:
        self.arena, self.games = arena, games
        self.cards, self.rng = SETS[arena.options["cards"]], Random(f"decks:{arena.seed}")

    def quickest(self, given: Sequence[NamedDeck] = ()) -> Found:
        """Under `rush`, in either seat, against a starter with its suggested opening."""
        bots = quick(rush), with_suggested_opening(quick(normal))

        def trial(decks: Sequence[NamedDeck]) -> Iterator[tuple[Played, Scores]]:
            # The same for a whole generation, or the draw would count for more than the deck.
            rival, seat = self.rng.choice(STARTER_DECKS), self.arena.count // POPULATION % 2
            order = -1 if seat else 1
            for deck in decks:
                game = self.arena.play((deck, rival)[::order], bots[::order], LAST_RUSH_ROUND)
                early = (LAST_RUSH_ROUND + 1 - game.rounds) / LAST_RUSH_ROUND * game.wins[seat]
                yield game, [(deck, (1 - game.planets[1 - seat] + early) / 2)]

        return self._evolve("Rush", [*STARTER_DECKS, *given], trial)

    def strongest(self, given: Sequence[NamedDeck] = ()) -> Found:
        """Under `normal`, against each other."""

        def trial(decks: Sequence[NamedDeck]) -> Iterator[tuple[Played, Scores]]:
            ring = self.rng.sample(decks, len(decks))
            for pair in zip(ring, ring[1:] + ring[:1], strict=True):
                game = self.arena.play(pair, [quick(normal)] * 2)
                yield game, zip(pair, game.wins, strict=True)

        return self._evolve("Strong", [*STARTER_DECKS, *given], trial)

    def against(self, rival: NamedDeck, given: Sequence[NamedDeck]) -> Found:
        """Under `normal`, against this deck alone."""

        def trial(decks: Sequence[NamedDeck]) -> Iterator[tuple[Played, Scores]]:
            seat = self.arena.count // POPULATION % 2
            for deck in decks:
                game = self.arena.play((rival, deck) if seat else (deck, rival), [quick(normal)] * 2)
                yield game, [(deck, game.wins[seat])]

        return self._evolve("Rival", [deck for deck in given if deck != rival], trial)

    def _evolve(self, name: str, given: Sequence[NamedDeck], trial: Trial) -> Found:
        scores: dict[NamedDeck, list[float]] = defaultdict(list)
        games: list[Played] = []
        decks = [*given][-POPULATION:]
        parents: list[Deck] = []
        while True:
            while len(decks) < POPULATION:
                new = self._new_deck(parents)
                decks.append(
                    NamedDeck(f"{name} {len(scores.keys() | decks) + 1}", write_deck(new, self.cards))
                )
            for game, earned in trial(decks):
                games.append(game)
                for deck, score in earned:
                    scores[deck].append(score)
            decks = _best_first(decks, scores)[:SURVIVORS]
            if len(games) >= self.games:
                return Found(decks, games)
            parents = [read_deck(deck.kit, self.cards) for deck in decks]

    def _new_deck(self, parents: Sequence[Deck]) -> Deck:
        return offspring(parents, self.cards, self.rng) if parents else random_deck(self.cards, self.rng)


def _best_first(decks: Sequence[NamedDeck], scores: dict[NamedDeck, list[float]]) -> list[NamedDeck]:
    usual = sum(sum(scores[deck]) for deck in decks) / sum(len(scores[deck]) for deck in decks)
    return sorted(
        decks, key=lambda d: -(sum(scores[d]) + PRIOR_GAMES * usual) / (len(scores[d]) + PRIOR_GAMES)
    )
