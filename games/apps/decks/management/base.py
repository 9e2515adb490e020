"""What the commands that compare decks have in common."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.apps.bots.management.base import SelfPlayCommand
from games.core.engine import KitError, Options
from games.titles.planetoria.bot.trials import NamedDeck
from games.titles.planetoria.rules import GAME


class DeckCommand(SelfPlayCommand):
    slugs = (GAME.slug,)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--deck", type=Path, action="append", default=[], metavar="FILE", help="a deck list to take part"
        )

    def given_decks(self, given: dict[str, Any], options: Options) -> list[NamedDeck]:
        decks = []
        for path in dict.fromkeys(given["deck"]):
            try:
                text = path.read_text(encoding="utf-8-sig", errors="replace")
                if not text.strip():
                    raise KitError("The file is empty.")
                decks.append(NamedDeck(path.stem[:100], GAME.check_kit(text, options)))
            except OSError as error:
                raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
            except KitError as error:
                raise CommandError(f"{path} is not a legal deck. {error}") from None
        return decks
