from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "games.apps.decks"

    def ready(self) -> None:
        from games.apps.decks import guests, receivers  # noqa: F401
