from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.bots.stored import TUNED, tuned_weights
from games.bots.tuning import tune
from games.coach.management.base import SelfPlayCommand


class Command(SelfPlayCommand):
    help = "Tune the weights of the normal and hard bots by self-play, starting from the stored ones."
    default_games = 1000
    default_seed = "tune"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--save", action="store_true", help=f"store the new weights in {TUNED.path.name}")

    def handle(self, *args: Any, games: int, seed: str, save: bool, **given: Any) -> str:
        game, options = self.table(given, seats=2)
        old = tuned_weights(game)
        *_, new = tqdm(
            tune(game, old, games, seed, options), total=games, unit="game", leave=False, disable=None
        )
        if save:
            TUNED.save(game.slug, {name: new[name] for name in new if new[name] != game.weights[name]})
        changes = [f"{name}: {old[name]:g} -> {new[name]:g}" for name in old if new[name] != old[name]]
        return "\n".join(changes) or "No weight has changed."
