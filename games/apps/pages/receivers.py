"""The addresses of this app's pages, for the lower apps that link to them."""

from django.urls import reverse

from accounts.hooks import export_url, home_url, profile_url
from accounts.models import User
from games.apps.tables import hooks
from games.apps.tables.models import Table


@home_url.connect
def home() -> str:
    return reverse("pages:home")


@profile_url.connect
def profile(user: User) -> str:
    return reverse("pages:profile", args=[user.username])


@export_url.connect
def export() -> str:
    return reverse("pages:export")


@hooks.lobby_url.connect
def lobby() -> str:
    return reverse("pages:lobby")


@hooks.rules_url.connect
def rules(game: str) -> str:
    return reverse("pages:rules", args=[game])


@hooks.next_game_url.connect
def next_game(table: Table) -> str:
    return reverse("pages:next", query={"after": table.code})
