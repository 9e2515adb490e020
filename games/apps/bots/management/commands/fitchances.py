from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import trange

from games.apps.bots.management.base import SelfPlayCommand, bot_names, check_writable, count
from games.core.bots import SELF_PLAY_BOTS
from games.core.bots.chances import model_name, models_file
from games.core.bots.fitting import accuracy, examples, fit
from games.core.bots.selfplay import play_game

HELD_OUT = 3  # One game in so many.


class Command(SelfPlayCommand):
    help = "Fit the model of winning chances on self-play, and check it on a third of the games."
    default_games = 300
    default_seed = "chances"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seats", type=count, nargs="+", default=[2], help="table sizes, taken in turn (2)"
        )
        parser.add_argument(
            "--bots", type=bot_names, default="easy", metavar="A,B,…", help="seated in turn (%(default)s)"
        )
        parser.add_argument("--save", action="store_true", help="store the model in the game's bot/ folder")

    def handle(
        self, *args: Any, games: int, seed: str, seats: list[int], bots: list[str], **given: Any
    ) -> str:
        heuristics, options = [self.table(given, size) for size in seats][-1]
        game = heuristics.game
        name, *others = dict.fromkeys(model_name(game, size, options) for size in seats)
        if others:
            raise CommandError(f"These table sizes have different models: {name!r} and {others[0]!r}.")
        if games < HELD_OUT:
            raise CommandError(f"Play at least {HELD_OUT} games, so that one can be held out.")
        if given["save"]:
            check_writable(models_file(heuristics).path)

        played = []
        for number in trange(games, unit="game", leave=False, disable=None):
            cycle, size = divmod(number, len(seats))
            seated = [SELF_PLAY_BOTS[bots[(seat + cycle) % len(bots)]] for seat in range(seats[size])]
            played.append([*examples(heuristics, play_game(heuristics, seated, f"{seed}-{number}", options))])
        held_out, fitted = played[: games // HELD_OUT], played[games // HELD_OUT :]
        model = fit(fitted)
        if given["save"]:
            models_file(heuristics).save({name: model})

        found = accuracy(model, fitted, held_out)
        return "\n".join(
            [
                f"{name}: fitted on {len(fitted)} games, checked on {len(held_out)}.",
                f"Brier score {found.brier:.3f}, against {found.base_brier:.3f} for the base rate.",
                *(
                    f"Said {band.forecast:.0%}, won {band.won:.0%} ({band.forecasts:,} forecasts)"
                    for band in found.bands
                ),
            ]
        )
