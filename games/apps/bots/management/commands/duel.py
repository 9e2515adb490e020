from statistics import fmean
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.apps.bots.management.base import SelfPlayCommand, bot_names
from games.core.bots import SELF_PLAY_BOTS
from games.core.bots.measuring import duel, wilson
from games.titles.registry import TITLES


class Command(SelfPlayCommand):
    help = "Measure one bot against another, or in solo games: its wins, its lead and its time for a turn."
    default_games = 100
    default_seed = "duel"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--bots",
            type=bot_names,
            default="hard,easy",
            metavar="A,B",
            help="or one alone, against the game's solo rival (%(default)s)",
        )

    def handle(self, *args: Any, games: int, seed: str, bots: list[str], **given: Any) -> str:
        built_in = TITLES[given["game"]].heuristics.game.rivals(1) if len(bots) == 1 else ()
        if len(bots) + len(built_in) != 2:
            raise CommandError(f"A duel takes two bots, and --bots names {len(bots)}.")
        heuristics, options = self.table(given, seats=len(bots))
        name, rival = *bots, *built_in
        result = duel(
            heuristics,
            SELF_PLAY_BOTS[name],
            None if built_in else SELF_PLAY_BOTS[rival],
            games,
            seed,
            options,
        )
        wins, seconds = sum(result.wins), result.turn_seconds
        low, high = wilson(wins, games)
        return (
            f"{name} won {wins:g} of {games} against {rival}: {wins / games:.1%} "
            f"(95% interval {low:.0%} to {high:.0%}), with a mean lead of {fmean(result.leads):.1f}.\n"
            f"Its {len(seconds):,} turns took {fmean(seconds):.2f} s of processor time on average, "
            f"and {max(seconds):.2f} s at most."
        )
