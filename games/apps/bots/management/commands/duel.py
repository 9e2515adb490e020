from statistics import fmean
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.apps.bots.management.base import SelfPlayCommand, bot_names
from games.core.bots import BOTS
from games.core.bots.measuring import duel, wilson


class Command(SelfPlayCommand):
    help = "Measure one bot against another in two-seat games: its wins, its lead and its time for a turn."
    default_games = 100
    default_seed = "duel"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--bots", type=bot_names, default="hard,easy", metavar="A,B", help="(%(default)s)"
        )

    def handle(self, *args: Any, games: int, seed: str, bots: list[str], **given: Any) -> str:
        if len(bots) != 2:
            raise CommandError(f"A duel takes two bots, and --bots names {len(bots)}.")
        heuristics, options = self.table(given, seats=2)
        result = duel(heuristics, BOTS[bots[0]], BOTS[bots[1]], games, seed, options)
        wins, seconds = sum(result.wins), result.turn_seconds
        low, high = wilson(wins, games)
        return (
            f"{bots[0]} won {wins:g} of {games} against {bots[1]}: {wins / games:.1%} "
            f"(95% interval {low:.0%} to {high:.0%}), with a mean lead of {fmean(result.leads):.1f}.\n"
            f"Its {len(seconds):,} turns took {fmean(seconds):.2f} s of processor time on average, "
            f"and {max(seconds):.2f} s at most."
        )
