from itertools import combinations_with_replacement
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from games.apps.decks.management.base import DeckCommand
from games.core.bots import SELF_PLAY_BOTS
from games.titles.planetoria.bot import reports
from games.titles.planetoria.bot.trials import STARTER_DECKS, Arena


class Command(DeckCommand):
    help = "Play each starter deck against each other, --games times, and against itself, half as often."
    default_games = 50
    default_seed = "balance"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--bot", choices=SELF_PLAY_BOTS, default="normal", help="in both seats (%(default)s)"
        )

    def handle(self, *args: Any, games: int, seed: str, bot: str, **given: Any) -> str:
        _, options = self.table(given, seats=2)
        decks = [*STARTER_DECKS, *self.given_decks(given, options)]
        counts = {
            (a, b): (games + 1) // 2 if a == b else games for a, b in combinations_with_replacement(decks, 2)
        }
        with tqdm(total=sum(counts.values()), unit="game", leave=False, disable=None) as progress:
            arena = Arena(options, seed, progress.update)
            played = reports.distinct(
                game
                for pair, count in counts.items()
                for game in arena.pairing(*pair, SELF_PLAY_BOTS[bot], count)
            )
        return "\n".join(
            [
                reports.summary(played),
                reports.by_round(played),
                reports.by_deck(decks, played),
                reports.by_pairing(decks, played),
            ]
        )
