from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "games.apps.history"

    def ready(self) -> None:
        from games.apps.history import guests, receivers  # noqa: F401
