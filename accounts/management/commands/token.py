from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from accounts import naming, tokens
from accounts.management.base import PlayerCommand
from accounts.models import User


class Command(PlayerCommand):
    help = "Print a new API token for a player."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--create", action="store_true", help="make the account if there is none")

    def handle(self, *args: Any, name: str, create: bool, **options: Any) -> str:
        if create and not User.objects.named(name):
            try:
                User.objects.create_user(naming.clean(name))
            except ValidationError as error:
                raise CommandError(error.messages[0]) from error
        user = self.find(name)
        if not user.is_active:
            raise CommandError(f"{user} is suspended, so a token would not work.")
        return tokens.issue(user, "Made by the host")
