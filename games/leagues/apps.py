from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from games.leagues import receivers  # noqa: F401
