from collections.abc import Iterator
from typing import Any, TypeVar

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.apps.bots.management.base import SelfPlayCommand, check_writable
from games.core.bots.learning import can_learn, learn
from games.core.bots.stored import LEARNED, TUNED, tuned_weights
from games.core.bots.tuning import tune
from games.core.engine import Options
from games.core.engine.game import AnyGame

Guess = TypeVar("Guess")


class Command(SelfPlayCommand):
    help = "Tune the weights of the normal and hard bots by self-play, starting from the stored ones."
    default_games = 1000
    default_seed = "tune"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--save", action="store_true", help="store the new weights")

    def handle(self, *args: Any, games: int, seed: str, save: bool, **given: Any) -> str:
        game, options = self.table(given, seats=2)
        method, findings = (learn_values, LEARNED) if can_learn(game, options) else (tune_weights, TUNED)
        if save:
            check_writable(findings.path)
        return "\n".join(method(game, games, seed, options, save)) or "No weight has changed."


def last(guesses: Iterator[Guess], games: int) -> Guess:
    *_, guess = tqdm(guesses, total=games, unit="game", leave=False, disable=None)
    return guess


def tune_weights(game: AnyGame, games: int, seed: str, options: Options, save: bool) -> list[str]:
    old = tuned_weights(game)
    new = last(tune(game, old, games, seed, options), games)
    if save:
        TUNED.save(game.slug, {name: new[name] for name in new if new[name] != game.weights[name]})
    return [f"{name}: {old[name]:g} -> {new[name]:g}" for name in old if new[name] != old[name]]


def learn_values(game: AnyGame, games: int, seed: str, options: Options, save: bool) -> list[str]:
    [(kind, new)] = last(learn(game, games, seed, options), games).items()
    old = LEARNED.by_name.get(kind, {})
    if save:
        LEARNED.save(kind, old | new)
    return [f"{name}: {old.get(name, 'new')} -> {new[name]}" for name in new if new[name] != old.get(name)]
