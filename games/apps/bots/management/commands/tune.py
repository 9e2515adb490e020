from collections.abc import Iterator
from typing import Any, TypeVar

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from games.apps.bots.management.base import SelfPlayCommand, check_writable
from games.core.bots.learning import can_learn, learn
from games.core.bots.stored import tuned_weights, values_file, weights_file
from games.core.bots.tuning import tune
from games.core.engine import Options
from games.core.heuristics import AnyHeuristics

Guess = TypeVar("Guess")


class Command(SelfPlayCommand):
    help = "Tune the weights of the normal and hard bots by self-play, starting from the stored ones."
    default_games = 1000
    default_seed = "tune"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--solo", action="store_true", help="learn from solo games, for solo games")
        parser.add_argument("--save", action="store_true", help="store them in the game's bot/ folder")

    def handle(self, *args: Any, games: int, seed: str, save: bool, solo: bool, **given: Any) -> str:
        seats = 1 if solo else 2
        heuristics, options = self.table(given, seats)
        learns = can_learn(heuristics, options, seats)
        if solo and not learns:
            raise CommandError("This game's bots learn nothing from solo games.")
        if save:
            check_writable((values_file if learns else weights_file)(heuristics).path)
        if learns:
            changes = learn_values(heuristics, games, seed, options, seats, save)
        else:
            changes = tune_weights(heuristics, games, seed, options, save)
        return "\n".join(changes) or "No weight has changed."


def last(guesses: Iterator[Guess], games: int) -> Guess:
    *_, guess = tqdm(guesses, total=games, unit="game", leave=False, disable=None)
    return guess


def tune_weights(heuristics: AnyHeuristics, games: int, seed: str, options: Options, save: bool) -> list[str]:
    old = tuned_weights(heuristics)
    new = last(tune(heuristics, old, games, seed, options), games)
    if save:
        weights_file(heuristics).save({name: new[name] for name in old if new[name] != old[name]})
    return [f"{name}: {old[name]:g} -> {new[name]:g}" for name in old if new[name] != old[name]]


def learn_values(
    heuristics: AnyHeuristics, games: int, seed: str, options: Options, seats: int, save: bool
) -> list[str]:
    [(kind, new)] = last(learn(heuristics, games, seed, options, seats), games).items()
    old = values_file(heuristics).by_name.get(kind, {})
    if save:
        values_file(heuristics).save({kind: {**old, **new}})
    return [f"{name}: {old.get(name, 'new')} -> {new[name]}" for name in new if new[name] != old.get(name)]
