from typing import Any

from django.core.management.base import CommandParser

from accounts.management.base import PlayerCommand


class Command(PlayerCommand):
    help = "Suspend an account: it cannot sign in, and its sessions and tokens stop working."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--restore", action="store_true", help="lift the suspension")

    def handle(self, *args: Any, name: str, restore: bool, **options: Any) -> str:
        user = self.find(name)
        user.is_active = restore
        user.save(update_fields=["is_active"])
        return f"{user} is {'restored' if restore else 'suspended'}."
