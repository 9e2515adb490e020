from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management.base import CommandError

from accounts.management.base import PlayerCommand


class Command(PlayerCommand):
    help = "Print a link with which a player can choose a new password. It works once, within three days."

    def handle(self, *args: Any, name: str, **options: Any) -> str:
        user = self.find(name)
        if user.is_guest or user.bot:
            raise CommandError(f"{user} is a {user.label}, and has no password.")
        key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
        return str(get_adapter().get_reset_password_from_key_url(key))
