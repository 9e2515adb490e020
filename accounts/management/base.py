from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User


class PlayerCommand(BaseCommand):
    """A command about one player, named in any case or normal form."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the player's name")

    def find(self, name: str) -> User:
        if user := User.objects.named(name):
            return user
        raise CommandError(f"No player is called {name}.")
