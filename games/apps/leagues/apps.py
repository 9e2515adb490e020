from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "games.apps.leagues"

    def ready(self) -> None:
        from games.apps.leagues import receivers, stakes  # noqa: F401
        from games.apps.tables.stakes import sources

        sources.append(stakes.of_forfeit)
