"""What the commands that play games between bots have in common."""

from argparse import ArgumentTypeError
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.core.bots import SELF_PLAY_BOTS
from games.core.engine import OptionError
from games.core.heuristics import AnyHeuristics
from games.titles.registry import TITLES


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more.")
    return int(text)


def bot_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in SELF_PLAY_BOTS:
            raise ArgumentTypeError(f"There is no bot {name!r}. Choose: {', '.join(SELF_PLAY_BOTS)}.")
    return names


def setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"Write {text!r} as KEY=VALUE.")
    return name.strip(), value.strip()


def check_writable(path: Path) -> None:
    """Asked before a long run, so that its results are not lost at the end."""
    try:
        with path.open("r+b") if path.exists() else TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        raise CommandError(
            f"Cannot save to {path}: {error.strerror}. Run this in a checkout of the game."
        ) from None


def keep(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write to {path.parent}: {error.strerror}.") from None


class SelfPlayCommand(BaseCommand):
    requires_system_checks: list[str] = []  # No page, and no database, is needed.
    slugs: Collection[str] = TITLES  # The games that it is for.
    default_games: int
    default_seed: str

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "game", choices=self.slugs, metavar="GAME", help=f"one of {', '.join(self.slugs)}"
        )
        parser.add_argument(
            "--games", type=count, default=self.default_games, help="how many to play (%(default)s)"
        )
        parser.add_argument(
            "--seed", default=self.default_seed, help="the same seed plays the same games (%(default)s)"
        )
        parser.add_argument(
            "--option",
            type=setting,
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="a table option; give it once for each",
        )

    def table(self, given: dict[str, Any], seats: int) -> tuple[AnyHeuristics, dict[str, str]]:
        """The heuristics of the game that was asked for, with every option's value."""
        heuristics, chosen = TITLES[given["game"]].heuristics, dict(given["option"])
        for name, value in given["option"]:
            if chosen[name] != value:
                raise CommandError(f"Option {name!r} is given as both {value!r} and {chosen[name]!r}.")
        try:
            return heuristics, heuristics.game.settle(seats, chosen)
        except OptionError as error:
            raise CommandError(error) from None
